#include "base/hash.hpp"
#include "base/host.hpp"
#include "base/strings.hpp"
#include "support/catch.hpp"
#include "support/samples.hpp"

#include <functional>

using namespace figrender;
using namespace figrender::test;

namespace {

const std::string with_graphs = "[graphviz]\nrender = true\n";

void commit_everything(const Sandbox& box) {
    box.git({"add", "."});
    box.git({"commit", "--allow-empty", "-m", "figures"});
}

void commit_three_figures(const Sandbox& box) {
    box.write("figrender.toml", with_graphs);
    box.write("figures/a.svg", drawn("a"));
    box.write("figures/b.dot", "digraph { b }");
    box.write("figures/c.fig.yaml", "include: _styles.yaml\nlayers: [{rows: [[c]]}]");
    box.write("figures/_styles.yaml", "styles: {}");
    box.build();
    box.git({"init"});
    commit_everything(box);
}

/// So that `check` cannot tell.
void forge_a(const Sandbox& box) {
    const std::string honest = sha256(box.read("docs/img/a.svg"));
    replace_in(box, "docs/img/a.svg", ">a</text>", ">x</text>");
    replace_in(box, "figrender.lock/figures/a.svg.toml", honest,
               sha256(box.read("docs/img/a.svg")));
}

std::string dot_version_in(const Sandbox& box) {
    const std::string record = box.read("figrender.lock/figures/b.dot.toml");
    return std::string(split(record.substr(record.find("\ngraphviz = ")), '"').at(1));
}

TEST_CASE("verify --since renders what differs from a revision, and says how many") {
    using Change = std::function<void(const Sandbox&)>;
    const std::vector<std::tuple<std::string, Change, int>> changes{
        {"0 rendered, 3 unchanged since HEAD; all reproduced", [](const Sandbox&) {}, 0},
        {"1 rendered, 2 unchanged since HEAD; 1 not reproduced", forge_a, 1},
        {"1 rendered, 2 unchanged since HEAD; 1 not reproduced",
         [](const Sandbox& box) { box.write("figures/a.svg", drawn("not built")); }, 1},
        {"1 rendered, 2 unchanged since HEAD; 1 not reproduced",
         [](const Sandbox& box) { box.remove("docs/img/a.svg"); }, 1},
        {"1 rendered, 2 unchanged since HEAD; all reproduced",
         [](const Sandbox& box) {
             box.write("figures/_styles.yaml", "styles: {default: {fill: white}}");
             box.build();
         },
         0},
        {"3 rendered, 0 unchanged since HEAD; all reproduced",
         [](const Sandbox& box) {
             box.write("figrender.toml", "dark = \"auto\"\n" + with_graphs);
             box.build();
         },
         0},
        {"1 rendered, 2 unchanged since HEAD; all reproduced",
         [](const Sandbox& box) {
             box.write("figrender.toml", with_graphs + "version = \"" + dot_version_in(box) + '"');
         },
         0},
    };
    for (const auto& [summary, change, status] : changes) {
        const Sandbox box;
        commit_three_figures(box);
        change(box);
        const RunResult result = box.figrender({"verify", "--since", "HEAD"});
        CHECK(result.output == "3 sources: " + summary + '\n');
        CHECK(result.status == status);
    }
}

TEST_CASE("verify --since renders a figure whose record is the same, if it was stale then") {
    const Sandbox box;
    commit_three_figures(box);
    const std::string source = box.read("figures/a.svg");
    box.write("figures/a.svg", drawn("not built"));
    commit_everything(box);
    box.write("figures/a.svg", source);
    CHECK_THAT(box.figrender({"verify", "--since", "HEAD"}).output, Has("1 rendered, 2 unchanged"));
    CHECK_THAT(box.figrender({"verify", "--since", "HEAD~1", "--format", "json"}).output,
               Has("\"fresh\"") && !Has("\"verified\""));
}

TEST_CASE("verify --since renders all if the project cannot be read at that revision") {
    const Sandbox box;
    commit_three_figures(box);
    box.write("figrender.toml", "not TOML");
    commit_everything(box);
    box.write("figrender.toml", with_graphs);
    const RunResult result = box.figrender({"verify", "--since", "HEAD"});
    CHECK(result.status == 0);
    CHECK_THAT(result.output, Has("3 rendered"));
    CHECK_THAT(result.errors, Has("cannot be read at that revision"));
}

TEST_CASE("verify --since in a shallow clone that lacks the revision gives the cure") {
    const Sandbox box;
    commit_three_figures(box);
    commit_everything(box);
    const std::string clone = box.outside() / "clone";
    box.git({"branch", "base", "HEAD~1"});
    box.git({"clone", "--depth", "1", "file://" + box.root().string(), clone});
    const std::vector<std::string> verify{"-C", clone, "verify", "--since",
                                          GENERATE("HEAD~1", "origin/base")};
    const RunResult result = box.figrender(verify);
    CHECK(result.status == 2);
    REQUIRE(run({{"sh", "-c", std::string(split(result.errors, '`').at(1))}, clone}).succeeded());
    CHECK(box.figrender(verify).status == 0);
    CHECK_THAT(box.figrender({"verify", "--since", "nowhere"}).errors, !Has("shallow"));
    CHECK(box.figrender({"verify", "--since", ""}).status == 2);
}

TEST_CASE("the action fetches the revision to verify since, and leaves a full clone full") {
    const Sandbox box(Files{{"a", "1"}});
    box.git({"init", "--initial-branch", "main"});
    commit_everything(box);
    commit_everything(box);
    const std::string base(trim(box.git({"rev-parse", "HEAD"})));
    box.git({"switch", "--create", "topic"});
    commit_everything(box);
    const bool is_shallow = GENERATE(true, false);
    const std::string clone = box.outside() / "clone";
    box.git({"clone", is_shallow ? "--depth=1" : "--single-branch", "file://" + box.root().string(),
             clone});
    const std::string version(trim(run({{source_folder() / "scripts/version.sh"}}).output));
    // As if an earlier step had unpacked the release.
    write_script(box.outside() / ("figrender-" + version) /
                     ("figrender-" + version + "-linux-x86_64") / "bin/figrender",
                 "echo \"$@\"");
    const auto verify_since = [&](const std::string& revision) {
        Environment environment = inherited_variables({"PATH"});
        environment.insert({{"COMMAND", "verify"},
                            {"SINCE", revision},
                            {"DOWNLOADS", "file:///nowhere"},
                            {"RUNNER_TEMP", box.outside()}});
        return run({{source_folder() / "scripts/action.sh"}, clone, environment}).output;
    };

    for (const std::string& revision : std::vector<std::string>{base, "main", "origin/main"})
        CHECK_THAT(verify_since(revision), Has("verify --format github --since=" + base));
    CHECK(fs::exists(clone + "/.git/shallow") == is_shallow);
    CHECK_THAT(verify_since("nowhere"), Has("every figure is verified") && !Has("--since"));
}

} // namespace
