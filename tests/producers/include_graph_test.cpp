#include "producers/include_graph.hpp"
#include "support/catch.hpp"
#include "support/reading.hpp"
#include "support/samples.hpp"

using namespace figrender;
using namespace figrender::test;

namespace {

std::set<std::string> includers_of(const std::string& path, const Files& files) {
    const Project project = project_of(files);
    IncludeGraph graph(project);
    for (const Source& source : find_sources(project).sources)
        graph.add(source);
    return graph.includers_of(path);
}

using Ids = std::set<std::string>;

} // namespace

TEST_CASE("an include names one file, and not each whose name is part of it") {
    const Files files{{"figures/main.en.puml", uml("!include data.puml\n' !include a.puml")},
                      {"figures/data.puml", "!include parts/deep.iuml!2\n"},
                      {"figures/parts/deep.iuml", ""},
                      {"figures/other/data.puml", ""},
                      {"figures/a.puml", uml("A -> B")}};
    CHECK(includers_of("figures/data.puml", files) == Ids{"figures/main.en.puml"});
    CHECK(includers_of("figures/parts/deep.iuml", files) ==
          Ids{"figures/data.puml", "figures/main.en.puml"});
    CHECK(includers_of("figures/a.puml", files).empty());
    CHECK(includers_of("figures/other/data.puml", files).empty());
}

TEST_CASE("an include of a missing file does not name one whose name ends the same") {
    CHECK(includers_of("figures/a.puml", {{"figures/main.en.puml", uml("!include data.puml")},
                                          {"figures/a.puml", "A -> B"}})
              .empty());
}

TEST_CASE("an include is found where PlantUML would find it") {
    const auto [line, path] = GENERATE(table<std::string, std::string>({
        {"!include look.iuml", "styles/look.iuml"},
        {"!includeurl https://example.org/v1/c4.iuml", "vendor/c4.iuml"},
        {"!theme house from themes", "figures/themes/puml-theme-house.puml"},
        {"!$data = %load_json(\"data.json\")", "figures/data.json"},
        {"!$body = 'body.puml'", "figures/body.puml"},
        {"!define BODY body.puml", "figures/body.puml"},
        {"!include words_$figrender_lang.iuml", "figures/words_zh.iuml"},
    }));
    const std::string config = "[plantuml]\ninclude_path = ['styles']\n"
                               "[plantuml.remote]\n'https://example.org/v1/' = 'vendor'\n";
    CAPTURE(line);
    CHECK(includers_of(
              path, {{"figrender.toml", config}, {"figures/a.en.puml", uml(line)}, {path, ""}}) ==
          Ids{"figures/a.en.puml"});
}

TEST_CASE("files that include each other are each followed once") {
    CHECK(includers_of("figures/_b.iuml", {{"figures/a.en.puml", uml("!include _b.iuml")},
                                           {"figures/_b.iuml", "!include _c.iuml"},
                                           {"figures/_c.iuml", "!include _b.iuml"}})
              .contains("figures/a.en.puml"));
}

TEST_CASE("a graph includes its images") {
    CHECK(includers_of("figures/a.png", {{"figures/a.en.dot", "graph { a [image=\"a.png\"] }"},
                                         {"figures/a.png", ""}}) == Ids{"figures/a.en.dot"});
}

TEST_CASE("a name that only a variable gives may be that of any file") {
    const auto is_complete = [](const std::string& line) {
        const Project project = project_of({{"figures/a.en.puml", uml(line)}});
        IncludeGraph graph(project);
        graph.add(find_sources(project).sources.front());
        return graph.is_complete();
    };
    CHECK_FALSE(is_complete("!include $file"));
    CHECK(is_complete("!include $folder/look.iuml\n!include <C4/C4>"));
}

TEST_CASE("a URL needs mapping only if something is included from it") {
    const auto remotes_of = [](const std::string& lines) {
        const Project project = project_of({{"figures/a.en.puml", uml(lines)}});
        const Source source = find_sources(project).sources.front();
        ConfigNeeds needs;
        reader_of(source).add_needs(needs, project, source);
        return needs.unknown_remotes;
    };
    const Ids folder{"https://example.org/v1/"};
    CHECK(remotes_of("!include https://example.org/v1/a.iuml") == folder);
    CHECK(remotes_of("!theme house from https://example.org/v1") == folder);
    CHECK(remotes_of("!define V1 https://example.org/v1\n!includeurl V1/parts/a.iuml") == folder);
    CHECK(remotes_of("!$a ?= 'https://example.org/v1/a.iuml'\n!include $a") == folder);
    CHECK(remotes_of("!$u = \"https://example.org/v1\"\n!include $util\n' !include $u").empty());
}
