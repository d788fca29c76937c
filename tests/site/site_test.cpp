#include "base/memory_file_system.hpp"
#include "site/images.hpp"
#include "site/pages.hpp"
#include "support/catch.hpp"
#include "support/sandbox.hpp"

using namespace figrender;
using namespace figrender::test;

namespace {

using Strings = std::vector<std::string>;

SiteSet sites_among(const Files& contents) {
    const FileTree files("/project", std::make_shared<MemoryFileSystem>());
    for (const auto& [path, bytes] : contents)
        files.write(path, bytes);
    return find_sites(files);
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
