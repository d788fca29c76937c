#include "base/memory_file_system.hpp"
#include "base/strings.hpp"
#include "site/images.hpp"
#include "site/pages.hpp"
#include "site/theme_rules.hpp"
#include "support/catch.hpp"
#include "support/sandbox.hpp"

using namespace figrender;
using namespace figrender::test;

namespace {

using Strings = std::vector<std::string>;

FileTree tree_of(const Files& contents) {
    FileTree files("/project", std::make_shared<MemoryFileSystem>());
    for (const auto& [path, bytes] : contents)
        files.write(path, bytes);
    return files;
}

SiteSet sites_among(const Files& contents) {
    return find_sites(tree_of(contents));
}

std::string rules_missing_among(Files contents) {
    contents.insert({"docs/index.md", ""});
    const FileTree files = tree_of(contents);
    return missing_theme_rules(find_sites(files).sites.at(0), files);
}

} // namespace

TEST_CASE("sites are found nearest first, and not in what is installed") {
    const SiteSet found = sites_among({{"book.toml", "[book]\nsrc = 'text'\nlanguage = 'zh'"},
                                       {"text/SUMMARY.md", ""},
                                       {"api/conf.py", "language = 'ja'"},
                                       {"api/index.rst", ""},
                                       {"node_modules/mkdocs.yml", ""},
                                       {"node_modules/docs/index.md", ""}});
    REQUIRE(found.sites.size() == 2);
    CHECK(found.sites[0].builder == SiteBuilder::mdbook);
    CHECK(found.sites[0].pages == "text");
    CHECK(found.sites[0].languages == Strings{"zh"});
    CHECK(found.sites[1].builder == SiteBuilder::sphinx);
    CHECK(found.sites[1].languages == Strings{"ja"});
}

TEST_CASE("a site whose configuration is broken gets a warning, and its builder's defaults") {
    const SiteSet found = sites_among({{"book.toml", "[book"}, {"src/SUMMARY.md", ""}});
    CHECK(found.warnings.at(0).location.path == "book.toml");
    CHECK(found.sites.at(0).pages == "src");
}

TEST_CASE("MkDocs follows a path in HTML from the page's URL, and one in Markdown from its file") {
    const Site site{.pages = "docs"};
    ImageRequest request{.page = "docs/call.md", .target = "img/a.svg"};
    CHECK(image_candidates(&site, request) == Strings{"docs/img/a.svg"});
    request.is_raw_html = true;
    CHECK(image_candidates(&site, request) == Strings{"docs/call/img/a.svg"});
}

TEST_CASE("Sphinx tries a picture's translation first") {
    const Site site{.builder = SiteBuilder::sphinx, .pages = "docs"};
    CHECK(image_candidates(&site, {"docs/guide/call.rst", "/img/a.svg", "zh_CN"}) ==
          Strings{"docs/img/a.zh_CN.svg", "docs/img/a.svg"});
}

TEST_CASE("VitePress and Docusaurus are known by the literal values of their configuration") {
    const SiteSet found = sites_among(
        {{"web/docs/.vitepress/config.mts",
          "// lang: 'fr'\nexport default {srcDir: './src', locales: {en: {lang: 'en-US'}, root: "
          "{label: '中文', lang: \"zh-CN\"}}}"},
         {"web/docs/src/en/a.md", ""},
         {"site/docusaurus.config.ts", "i18n: {defaultLocale: 'ja', locales: ['en',\n \"ja\"]}"}});
    REQUIRE(found.sites.size() == 2);
    const Site& docusaurus = found.sites[0];
    CHECK(docusaurus.languages == Strings{"ja", "en"});
    CHECK(image_candidates(&docusaurus, {"site/docs/a.md", "/img/a.svg"}).back() ==
          "site/static/img/a.svg");
    CHECK(image_candidates(&docusaurus, {"site/docs/a.md", "@site/static/a.svg"}) ==
          Strings{"site/static/a.svg"});
    const Site& vitepress = found.sites[1];
    CHECK(vitepress.languages == Strings{"zh"});
    CHECK(image_candidates(&vitepress, {"web/docs/src/en/a.md", "/a.svg"}) ==
          Strings{"web/docs/src/a.svg", "web/docs/src/public/a.svg"});
}

TEST_CASE("a page shares its path with its translations") {
    for (const char* page :
         {"docs/a.md", "docs/a.zh.md", "docs/a_zh.mdx", "docs/zh-CN/a.md", "en/docs/a.md",
          "i18n/zh-Hans/docusaurus-plugin-content-docs/current/a.md"})
        CHECK(name_of_page({"en", "zh"}, page).shared_path == "docs/a");
}

TEST_CASE("a site is offered the CSS of its own theme, unless the plug-in adds it") {
    const std::string light = R"(img[src$=".svg"] { color-scheme: light; })";
    const std::string mkdocs = R"(html:not([data-bs-theme="dark"]) )" + light;
    const auto [path, config,
                last_line] = GENERATE_REF(table<std::string, std::string, std::string>({
        {"mkdocs.yml", "site_name: A", mkdocs},
        {"mkdocs.yml", "theme: {color_mode: auto}\nplugins: [search]", mkdocs},
        {"mkdocs.yml", "theme: readthedocs", light},
        {"mkdocs.yml", "theme: material", light},
        {"mkdocs.yml", "theme: {name: material, palette: {scheme: slate}}", ""},
        {"mkdocs.yml", "INHERIT: base.yml\ntheme: {name: material}", ""},
        {"mkdocs.yml", "theme: {name: null, custom_dir: own}", ""},
        {"mkdocs.yml", "theme: {name: !ENV [THEME, mkdocs]}", ""},
        {"mkdocs.yml", "plugins: [search, figrender]", ""},
        {"mkdocs.yml", "plugins: [figrender: {inline: true}]", ""},
        {"mkdocs.yml", "plugins: {figrender: {}}", ""},
        {"docs/conf.py", "# html_theme = 'furo'\nhtml_theme_options = {}", light},
        {"docs/conf.py", "html_theme = 'traditional'\n# extensions = ['figrender.sphinx']", light},
        {"docs/conf.py", "extensions = [\n    \"figrender.sphinx\",\n]", ""},
        {"docs/conf.py", "if True:\n    html_theme = chosen", ""},
        {"docs/conf.py", "html_theme = 'shibuya'", ""},
        {"docs/conf.py", "html_theme = 'furo'", "}"},
        {"docs/conf.py", "html_theme = 'sphinx_book_theme'",
         R"(:root[data-theme="dark"] .bd-content img[src$=".svg"] { background: none; filter: none; })"},
        {"docs/.vitepress/config.js", "", "html:not(.dark) { color-scheme: light; }"},
        {"docusaurus.config.js", "", ""},
    }));
    CAPTURE(config);
    const std::string rules = rules_missing_among(
        {{path, config}, {"base.yml", "theme: {name: material, palette: {scheme: slate}}"}});
    CHECK(last_lines(rules, 1) == last_line);
}

TEST_CASE("CSS counts as added only in a stylesheet of the site that needs it") {
    const std::string rules = "html:not(.dark){color-scheme:light}";
    const auto is_missing_with = [&](const std::string& stylesheet) {
        return !rules_missing_among({{"docs/.vitepress/config.js", ""}, {stylesheet, rules}})
                    .empty();
    };
    CHECK_FALSE(is_missing_with("docs/.vitepress/theme/own.css"));
    CHECK(is_missing_with("other/own.css"));
}
