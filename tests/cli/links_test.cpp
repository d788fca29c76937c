// One file can have several paths.

#include "base/strings.hpp"
#include "support/catch.hpp"
#include "support/samples.hpp"

using namespace figrender;
using namespace figrender::test;

TEST_CASE("a live output is no orphan by its old path") {
    const Sandbox box(Files{{"figures/a.svg", drawn("a")}});
    box.build();
    fs::rename(box.root() / "docs/img", box.root() / "docs/assets");
    box.link("docs/img", "assets");
    box.write("figrender.toml", "output = 'docs/assets/{name}{.lang}.svg'");
    CHECK_THAT(box.build({"--prune"}).output, !Has("removed"));
    CHECK(box.has("docs/assets/a.svg"));
    CHECK(box.figrender({"check"}).status == 0);
}

TEST_CASE("pointing a link elsewhere makes stale what was included through it") {
    const Sandbox box(Files{{"figures/a.en.puml", uml("!include ../styles/current/main.iuml")}});
    for (const std::string version : {"v1", "v2"}) {
        box.write("styles/" + version + "/main.iuml", "!include nested.iuml");
        box.write("styles/" + version + "/nested.iuml", "a -> b : " + version);
    }
    box.link("styles/current", "v1");
    box.build();
    box.link("styles/current", "v2");
    CHECK_THAT(box.figrender({"check"}).errors, Has("leads to another file"));
    box.build();
    CHECK(shows(box.read("docs/img/a.svg"), "v2"));

    SECTION("but a record from before links were recorded stays fresh") {
        const std::string path = "figrender.lock/figures/a.en.puml.toml";
        box.write(path, replace_all(box.read(path), "[links]", "[unknown]"));
        CHECK(box.figrender({"check"}).status == 0);
    }
}

TEST_CASE("languages whose folders are one folder collide") {
    const Sandbox box(Files{{"figrender.toml", "output = 'docs/{lang}/img/{name}.svg'"},
                            {"figures/a.en.svg", drawn("en")},
                            {"figures/a.zh.svg", drawn("zh")},
                            {"figures/b.fig.yaml", "layers: [{rows: [[x]]}]"},
                            {"docs/en/img/.keep", ""}});
    box.link("docs/zh/img", "../en/img");
    const RunResult result = box.figrender();
    CHECK(result.status == 1);
    CHECK_THAT(result.errors, Has("would both write") && Has("two outputs of figures/b.fig.yaml"));
    CHECK(box.files("docs/en/img").size() == 1);
}

TEST_CASE("a link that would make outputs sources, or that leads nowhere, is an error") {
    const Sandbox box(Files{{"figures/a.svg", drawn("a")}, {"docs/index.md", ""}});
    const auto [link, target, says] = GENERATE(table<std::string, std::string, std::string>(
        {{"figures/up", "..", "figures/up: error"},
         {"figures/site", "../docs", "remove the link figures/site"},
         {"figures/b.en.puml", "gone.puml", "link to figures/gone.puml"}}));
    box.link(link, target);
    CHECK_THAT(box.figrender().errors, Has(says));
    CHECK(box.figrender({"check"}).status != 0);
    box.write("figrender.toml", "exclude = ['" + link + "']");
    CHECK(box.figrender().status == 0);
}

TEST_CASE("diff sees through a linked folder and into a nested repository") {
    const Sandbox box(Files{{"figures/a.svg", drawn("a")}, {"site/.keep", ""}});
    const bool is_link = GENERATE(true, false);
    if (is_link)
        box.link("docs", "site");
    box.build();
    for (const char* folder : {is_link ? "." : "docs", "."}) {
        box.git({"-C", folder, "init"});
        box.git({"-C", folder, "add", "."});
        box.git({"-C", folder, "commit", "--allow-empty", "-m", "figures"});
    }
    CHECK_THAT(box.build({"diff", "--out", box.outside() / "report"}).output, !Has("added"));
}

TEST_CASE("lint does not read a page that is outside the project") {
    const Sandbox box(Files{{"figures/.keep", ""}, {"../private.md", "![secret](gone.svg)"}});
    box.link("docs/page.md", "../../private.md");
    CHECK_THAT(box.build({"lint"}).errors, !Has("secret"));
}
