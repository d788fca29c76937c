#include "adopt/adoption.hpp"
#include "adopt/config_text.hpp"
#include "base/containers.hpp"
#include "base/memory_file_system.hpp"
#include "base/strings.hpp"
#include "support/catch.hpp"
#include "support/samples.hpp"

using namespace figrender;
using namespace figrender::test;

namespace {

using Strings = std::vector<std::string>;

std::string by_plantuml(const std::string& label) {
    return R"(<svg xmlns="http://www.w3.org/2000/svg" zoomAndPan="magnify"><?plantuml 1?><text>)" +
           label + "</text></svg>";
}

/// Of a repository with these files, and a README that shows each SVG.
Adoption adoption_of(const Files& contents) {
    const FileTree files("/project", std::make_shared<MemoryFileSystem>());
    std::string readme;
    for (const auto& [path, bytes] : contents) {
        files.write(path, bytes);
        if (path.ends_with(".svg") && !contains(path, "unshown"))
            readme += "![a](" + path + ")\n";
    }
    files.write("README.md", readme);
    return adopt({files, source_kinds()}, true, find_sites(files).sites,
                 list_authored_files(files, "."));
}

Strings folders_of(const Adoption& adoption) {
    return transformed(adoption.config.folders, [](const FolderConfig& folder) {
        return folder.sources + ' ' + folder.language + ' ' + folder.output;
    });
}

std::size_t figures_in(const Coverage& coverage) {
    return count_paths(coverage.of_covered) + count_paths(coverage.of_the_rest);
}

std::string text_of(const std::vector<Remark>& remarks) {
    return join(transformed(remarks,
                            [](const Remark& remark) {
                                return remark.subject + ": " + join(remark.paths, " ");
                            }),
                "\n");
}

} // namespace

TEST_CASE("a folder has the language that its labels agree on, and otherwise none") {
    const Adoption adoption = adoption_of({{"art/cn/a.svg", drawn("缓存")},
                                           {"art/cn/b.svg", drawn("42")},
                                           {"art/plain/a.svg", drawn("cache")},
                                           {"art/plain/a.zh.svg", drawn("缓存")},
                                           {"art/mixed/a.svg", drawn("cache")},
                                           {"art/mixed/b.svg", drawn("缓存")}});
    CHECK(folders_of(adoption) == Strings{"art/cn zh art/cn/{dir}/{name}{.lang}.svg",
                                          "art/mixed  art/mixed/{dir}/{name}{.lang}.svg",
                                          "art/plain en art/plain/{dir}/{name}{.lang}.svg"});
    CHECK(count_paths(adoption.coverage.of_covered) == 6);
    CHECK_THAT(text_of(adoption.coverage.doubts),
               Has("in art/mixed, whose drawings do not tell one language: art/mixed/b.svg"));
    CHECK(adoption.config.folders[1].files_in.at("zh") == Strings{"art/mixed/b.svg"});
}

TEST_CASE("a picture from PlantUML is rendered only from the one source with its name and labels") {
    const Adoption adoption = adoption_of({{"uml/x/a.puml", uml("A -> B : pay")},
                                           {"site/x/a.svg", by_plantuml("pay")},
                                           {"uml/b.puml", uml("A -> B : pay")},
                                           {"site/b.svg", by_plantuml("another figure")},
                                           {"uml/c.puml", uml("A -> B : pay")},
                                           {"old/c.puml", uml("A -> B : pay")},
                                           {"site/c.svg", by_plantuml("pay")},
                                           {"uml/d.puml", uml("A -> B : pay")},
                                           {"site/d.svg", drawn("pay")}});
    CHECK(folders_of(adoption) ==
          Strings{"site en site/{dir}/{name}{.lang}.svg", "uml en site/{dir}/{name}{.lang}.svg"});
    CHECK(adoption.config.exclude == Strings{"uml/b.puml", "uml/c.puml", "uml/d.puml"});
    CHECK_THAT(text_of(adoption.coverage.of_covered), Has("drawn by PlantUML: site/x/a.svg"));
    CHECK_THAT(text_of(adoption.coverage.doubts),
               Has("no source has its name and its labels: site/b.svg") &&
                   Has("several sources have its name and its labels: site/c.svg"));
}

TEST_CASE("PlantUML twins whose pictures lie in each language's folder share one stanza") {
    const Adoption adoption = adoption_of({{"uml/a.puml", uml("A -> B : pay")},
                                           {"uml/a.zh.puml", uml("A -> B : 付款")},
                                           {"docs/en/a.svg", by_plantuml("pay")},
                                           {"docs/zh/a.svg", by_plantuml("付款")}});
    CHECK(folders_of(adoption) == Strings{"uml en docs/{lang}/{dir}/{name}.svg"});
    CHECK(count_paths(adoption.coverage.of_covered) == 2);
}

TEST_CASE("a copy in another language's folder is not a second figure") {
    const Adoption adoption =
        adoption_of({{"docs/en/a.svg", drawn("缓存")}, {"docs/zh/a.svg", drawn("缓存")}});
    CHECK(folders_of(adoption) == Strings{"docs/zh zh docs/{lang}/{dir}/{name}.svg"});
    CHECK(figures_in(adoption.coverage) == 1);
    CHECK_THAT(text_of(adoption.coverage.doubts),
               Has("copied from another language's folder: docs/en/a.svg"));
}

TEST_CASE("copies stay replaceable beside a twin, which is kept though no page shows it") {
    const Adoption adoption = adoption_of({{"docs/zh/a.svg", drawn("缓存")},
                                           {"docs/en/a.svg", drawn("缓存")},
                                           {"docs/zh/outdated.svg", drawn("新的缓存")},
                                           {"docs/en/outdated.svg", drawn("缓存")},
                                           {"docs/zh/stub.svg", drawn("缓存")},
                                           {"docs/en/stub.svg", "../zh/stub.svg"},
                                           {"docs/en/unshown.svg", drawn("Cache")}});
    CHECK(transformed(adoption.config.folders, &FolderConfig::sources) ==
          Strings{"docs/en", "docs/zh"});
    CHECK(adoption.config.exclude ==
          Strings{"docs/en/a.svg", "docs/en/outdated.svg", "docs/en/stub.svg"});
    CHECK(figures_in(adoption.coverage) == 3);
}

TEST_CASE("drawings that all have a suffix are all kept") {
    const Adoption adoption =
        adoption_of({{"img/a_en.svg", drawn("Cache")}, {"img/a_zh.svg", drawn("缓存")}});
    CHECK(folders_of(adoption) == Strings{"img  img/{dir}/{name}_{lang}.svg"});
    CHECK(count_paths(adoption.coverage.of_covered) == 2);
}

TEST_CASE("a picture that stock PlantUML named otherwise is traced to its source") {
    const Adoption adoption =
        adoption_of({{"uml/a.puml", "@startuml login-flow\nA -> B : pay\n@enduml"},
                     {"img/login-flow.svg", by_plantuml("pay")},
                     {"img/a_001.svg", by_plantuml("ship")}});
    CHECK_THAT(text_of(adoption.coverage.doubts),
               Has("img/a_001.svg from uml/a.puml img/login-flow.svg from uml/a.puml"));
}

TEST_CASE("a drawing where a source would write is not covered") {
    const Adoption adoption = adoption_of({{"figures/unshown.svg", drawn("one")},
                                           {"docs/img/unshown.svg", drawn("two")},
                                           {"docs/img/b.svg", drawn("three")},
                                           {"docs/a.md", "![a](img/unshown.svg)"}});
    CHECK(text_of(adoption.coverage.of_the_rest) ==
          "where a source would write: docs/img/unshown.svg");
}

TEST_CASE("what is not covered is counted, and other SVGs are not taken in") {
    Files files{{"top.svg", drawn("top")},
                {"app/a/doc/a.svg", drawn("one")},
                {"app/b/doc/_b.svg", drawn("two")}};
    for (const char* name : {"c", "d", "e"})
        files[std::string("app/unshown/") + name + ".svg"] = drawn("");
    const Adoption adoption = adoption_of(files);
    CHECK(transformed(adoption.config.folders, &FolderConfig::sources) ==
          Strings{"app/a/doc", "app/b/doc"});
    CHECK(figures_in(adoption.coverage) == 3);
    CHECK(count_paths(adoption.coverage.of_covered) == 1);
    CHECK_THAT(text_of(adoption.coverage.of_the_rest),
               Has("at the top of the repository: top.svg") && Has(": app/b/doc/_b.svg"));
}

TEST_CASE("each tool's files get one stanza, which writes where their pictures are") {
    const Adoption adoption = adoption_of({{"src/flows/x/a.mmd", ""},
                                           {"src/flows/b.mmd", ""},
                                           {"img/x/a.svg", drawn("pay")},
                                           {"waves/bus.json", R"({"signal": [{"wave": "p.."}]})"},
                                           {"package.json", R"({"name": "wave"})"},
                                           {"tools/count.py", "print('x', '.svg')"}});
    REQUIRE(adoption.proposals.size() == 2);
    CHECK(parse_config(adoption.proposals[0].stanza).generators.at(0).each == "waves/**/*.json");
    const GeneratorConfig mermaid =
        parse_config(proposal_text(adoption.proposals[1])).generators.at(0);
    CHECK(mermaid.each == "src/flows/**/*.mmd");
    CHECK(mermaid.output == "img/{dir}/{name}{.lang}.svg");
    CHECK(adoption.proposals[1].replaced == Strings{"img/x/a.svg"});
}
