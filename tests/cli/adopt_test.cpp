// Repositories that are laid out as three real ones are, at their sizes.

#include "cli/catalogs.hpp"
#include "support/catch.hpp"

#include <fmt/format.h>

using namespace figrender;
using namespace figrender::test;

namespace {

struct Drawings {
    std::vector<std::string> chinese{replace_all(drawn("缓存"), "\n", "\r\n"), drawn("TLB")};
    std::vector<std::string> english{replace_all(drawn("Cache"), "\n", "\r\n")};
};

/// Runs `init` and a build, and returns what `init` said.
std::string adopt_unchanged(const Sandbox& box) {
    box.git({"init"});
    box.git({"add", "-A"});
    box.git({"commit", "-m", "before"});
    std::string said = box.build({"init"}, without_tools()).output;
    CHECK(box.build().errors.empty());
    box.build({"check"});
    box.git({"add", "--renormalize", "."});
    CHECK(box.git({"diff", "HEAD", "--name-only"}).empty());
    CHECK(box.git({"ls-files", "--others"}) == ".gitattributes\nfigrender.toml\n");
    CHECK_THAT(box.build({"init"}, without_tools()).output, !Has("[[folder]]\n"));
    return said;
}

void adopt_site_with_links(const Drawings& drawings) {
    const Sandbox box;
    for (const std::string language : {"en", "zh"})
        box.write("mkdocs-" + language + ".yml",
                  "INHERIT: utils/absent.yml\ndocs_dir: docs/" + language);
    for (std::size_t i = 0; i < 208; ++i) {
        const std::string path = fmt::format("unit{}/figure/{}.svg", i % 26, i);
        box.write("docs/zh/" + path, drawings.chinese[i % drawings.chinese.size()]);
        box.link("docs/en/" + path, "../../../zh/" + path);
        for (const char* language : {"en", "zh"})
            box.write(fmt::format("docs/{}/unit{}/{}.md", language, i % 26, i),
                      fmt::format("![a](./figure/{}.svg){{#fig:a}}", i));
    }
    CHECK_THAT(adopt_unchanged(box), Has("covered: 208 of 208\n  208 kept in docs/zh, in zh"));
    box.build({"translate", "--to", "en", "docs/zh/unit0/figure/0.svg"});
    CHECK_THAT(box.build({"--overwrite"}).output, Has("wrote docs/en/unit0/figure/0.svg"));
}

void adopt_site_with_a_script(const Drawings& drawings) {
    const Sandbox box(
        Files{{"docs/mkdocs/mkdocs.yml", "docs_dir: src"},
              {"docs/mkdocs/src/index.md", ""},
              {"docs/tools/draw.sh",
               "for i in $(seq 0 119); do\ncat > \"${1:-docs/figures/isa}/T$i.svg\" <<END\n" +
                   drawn("Tile $i") + "END\ndone"}});
    for (std::size_t i = 0; i < 133; ++i) {
        const std::string path = fmt::format("figures/{}T{}.svg", i < 120 ? "isa/" : "", i);
        box.write("docs/" + path, i >= 120
                                      ? drawings.english[i % drawings.english.size()]
                                      : drawn(fmt::format("{} {}", i < 19 ? "Old" : "Tile", i)));
        for (const char* suffix : {"", "_zh"})
            box.write(fmt::format("docs/isa/T{}{}.md", i, suffix), "![a](../" + path + ')');
    }
    CHECK_THAT(adopt_unchanged(box),
               Has("covered: 133 of 133") &&
                   Has("docs/tools/draw.sh may draw the 120 pictures in docs/figures/isa"));

    const std::string exclude = R"(exclude = ["docs/figures/isa/*.svg"])";
    REQUIRE_THAT(box.read("figrender.toml"), Has(exclude));
    box.write("figrender.toml",
              exclude + '\n' + replace_all(box.read("figrender.toml"), "\n# ", "\n"));
    CHECK(Pattern("not what the generator writes now").find_all(box.figrender().errors).size() ==
          19);
    box.build({"--overwrite"});
    box.write("figures/isa/T7.zh.po", entry("Tile 7", "分块 7"));
    CHECK(box.build().output ==
          "wrote docs/figures/isa/T7_zh.svg\n15 sources: 1 rendered, 1 fresh, 13 kept\n");
}

void adopt_vitepress_site(const Drawings& drawings) {
    const Sandbox box(Files{{"documentation/docs/.vitepress/config.mts",
                             "locales: {root: {lang: 'en-US'}, zh: {lang: 'zh-CN'}}"},
                            {"document/design/uml/unshown.puml", uml("A -> B")},
                            {"dashboard/public/icon.svg", drawn("")}});
    const std::string fence = "\n```mermaid\nflowchart LR\n```\n";
    for (std::size_t i = 0; i < 44; ++i) {
        box.write(fmt::format("documentation/docs/public/images/{}.svg", i),
                  drawings.english[i % drawings.english.size()]);
        const std::string page =
            fmt::format("![a]({}/images/{}.svg)\n", i % 2 ? "" : "../../public", i) +
            repeated(fence, i ? 3 : 2);
        box.write(fmt::format("documentation/docs/en/guide/{}.md", i), page);
        box.write(fmt::format("documentation/docs/zh/guide/{}.md", i),
                  page + repeated(fence, i < 2 ? 3 + static_cast<int>(i) : 0));
    }
    CHECK_THAT(adopt_unchanged(box), Has("found VitePress") && Has("covered: 44 of 44") &&
                                         Has("document/design/uml/unshown.puml"));
    CHECK(Pattern(R"(\[twin-diagrams\])").find_all(box.figrender({"lint"}).errors).size() == 7);
}

std::vector<std::string> svgs_in(const fs::path& folder) {
    std::vector<std::string> svgs;
    for (const std::string& path : list_files(folder))
        if (path.ends_with(".svg"))
            svgs.push_back(read_file(folder / path).value_or(""));
    return svgs;
}

} // namespace

TEST_CASE("init adopts a site whose English pages link to Chinese drawings") {
    adopt_site_with_links({});
}

TEST_CASE("init adopts a site whose figures come from one script, and its proposal finds the stale "
          "ones") {
    adopt_site_with_a_script({});
}

TEST_CASE("init adopts a VitePress site, and lint finds the fences that differ") {
    adopt_vitepress_site({});
}

TEST_CASE("after init, a translation goes where each kind of site looks for it") {
    struct Case {
        Files files;
        std::string translation;
    };
    const std::string picture = drawn("缓存");
    const std::string page = "![a](img/a.svg)";
    const std::string mirror = "i18n/en/docusaurus-plugin-content-docs/current/";
    const Case site = GENERATE_REF(values<Case>({
        {{{"docs/.vitepress/config.js", "lang: 'zh-CN'"},
          {"docs/a.md", page},
          {"docs/en/a.md", page},
          {"docs/en/img/a.svg", picture}},
         "docs/en/img/a.svg"},
        {{{"docusaurus.config.js", "defaultLocale: 'zh', locales: ['zh', 'en']"},
          {"docs/a.md", page},
          {mirror + "a.md", page}},
         mirror + "img/a.svg"},
        {{{"mkdocs.yml",
           "plugins: {i18n: {languages: [{locale: en, default: true}, {locale: zh}]}}"},
          {"docs/a.md", page}},
         "docs/img/a.en.svg"},
        {{{"docs/a.md", "![a](img/a.en.svg) ![b](img/b.svg)"},
          {"docs/a.zh.md", page},
          {"docs/img/b.svg", drawn("Queue")}},
         "docs/img/a.en.svg"},
    }));
    const Sandbox box(site.files);
    box.write("docs/img/a.svg", picture);
    box.build({"init"}, without_tools());
    box.build();
    CHECK_THAT(box.build({"translate", "--to", "en"}).output, Has("1 catalog for en"));
    fill_in(box, "docs/img/a.en.po", "缓存", "Cache");
    box.build({"--overwrite"});
    CHECK(shows(box.read(site.translation), "Cache"));
    CHECK(box.read("docs/img/a.svg") == picture);
    CHECK_THAT(box.figrender({"lint"}).errors, !Has("[page-language]") && !Has("[missing-figure]"));
}

TEST_CASE("init adopts a PlantUML source that lies beside its picture") {
    const std::string folder = GENERATE("img", "guide/img");
    const Sandbox box(Files{{"mkdocs.yml", ""},
                            {"docs/a.md", "![a](" + folder + "/a.svg)"},
                            {"docs/" + folder + "/a.puml", uml("A -> B : pay")},
                            {"docs/" + folder + "/a.svg",
                             R"(<svg zoomAndPan="magnify"><?plantuml 1?><text>pay</text></svg>)"}});
    box.build({"init"});
    CHECK(box.build().output == "wrote docs/" + folder + "/a.svg\n1 source: 1 rendered\n");
}

TEST_CASE("init offers lines that can be pasted, for a project that it leaves as it is") {
    const Sandbox box(Files{{"figrender.toml", ""},
                            {"docs/a.md", "![a](art/a.svg)"},
                            {"docs/art/a.svg", drawn("Cache")}});
    CHECK_THAT(box.build({"init"}, without_tools()).output,
               Has("you could add:\n  [[folder]]\n  sources = \"docs/art\"\n") &&
                   Has("not covered: 1 of 1\n  1 in no folder of sources\n    docs/art/a.svg\n    "
                       "hint: add"));
}

TEST_CASE("init adopts those three sites with the drawings of the corpus") {
    const auto corpus = external_data("corpus");
    if (!corpus)
        return;
    const Drawings drawings{svgs_in(*corpus / "chinese"), svgs_in(*corpus / "drawn")};
    adopt_site_with_links(drawings);
    adopt_site_with_a_script(drawings);
    adopt_vitepress_site(drawings);
}
