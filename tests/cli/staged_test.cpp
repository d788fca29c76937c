#include "support/catch.hpp"
#include "support/samples.hpp"

using namespace figrender;
using namespace figrender::test;

namespace {

void commit_a_built_project(const Sandbox& box) {
    box.write("figures/a.svg", drawn("a"));
    box.build();
    box.git({"init"});
    box.git({"add", "."});
    box.git({"commit", "-m", "first"});
}

RunResult check_staged(const Sandbox& box) {
    return box.figrender({"check", "--staged"});
}

} // namespace

TEST_CASE("check --staged fails until a source's SVG and record are staged with it") {
    const Sandbox box;
    commit_a_built_project(box);
    box.write("figures/新 b.svg", drawn("b"));
    box.build();
    box.git({"add", "figures"});
    CHECK(box.figrender({"check"}).status == 0);
    CHECK_THAT(check_staged(box).errors, Has("it has not been built") && Has("git add"));

    box.git({"add", "figrender.lock"});
    CHECK_THAT(check_staged(box).errors, Has("docs/img/新 b.svg is missing"));
    box.git({"add", "--intent-to-add", "docs"});
    CHECK(check_staged(box).status == 1);
    box.git({"add", "docs"});
    CHECK(check_staged(box).status == 0);
}

TEST_CASE("drafts and unstaged edits do not count for --staged") {
    const Sandbox box;
    commit_a_built_project(box);
    box.write("figures/draft.en.puml", "@startuml\nnot yet");
    box.write("figures/a.svg", drawn("edited"));
    box.write("figrender.toml", "broken");
    box.remove("docs");
    CHECK(check_staged(box).status == 0);
    CHECK(box.figrender({"lint", "--staged"}).status == 0);

    box.git({"add", "figures/a.svg"});
    CHECK_THAT(check_staged(box).errors, Has("the source changed"));
}

TEST_CASE("check --staged follows links, and finds a project below the repository's top") {
    const Sandbox box(Files{{"web/art/a.svg", drawn("a")}, {"web/figures/.keep", ""}});
    fs::create_symlink("../art/a.svg", box.root() / "web/figures/a.svg");
    box.build({"-C", "web"});
    box.git({"init"});
    CHECK_THAT(box.build({"-C", "web", "check", "--staged"}).output,
               Has("nothing of this project"));
    box.git({"add", "."});
    CHECK_THAT(box.build({"-C", "web", "check", "--staged"}).output, Has("1 source: all fresh"));
    box.write("web/art/a.svg", drawn("edited"));
    box.git({"add", "."});
    CHECK(box.figrender({"-C", "web", "check", "--staged"}).status == 1);
}

TEST_CASE("check --staged outside a repository cannot run") {
    const Sandbox box(Files{{"figures/a.svg", drawn("a")}});
    const RunResult result = check_staged(box);
    CHECK(result.status == 2);
    CHECK_THAT(result.errors, Has("git repository"));
}
