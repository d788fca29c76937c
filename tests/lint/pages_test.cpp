#include "lint/support.hpp"

#include <random>

namespace figrender::test {
namespace {

/// With the figure `call` in two languages, which nothing has built.
Diagnostics lint_site(Files files, const std::string& chinese = "zh") {
    files.emplace("figures/call.en.puml", uml("a -> b"));
    files.emplace("figures/call." + chinese + ".puml", uml("a -> b"));
    return lint_files(files);
}

const std::string i18n_site = "plugins:\n  - search\n  - i18n:\n      languages:\n"
                              "        - locale: zh\n        - {locale: en, default: true}\n";

} // namespace

TEST_CASE("every way of showing a figure counts as a use, and is checked") {
    const auto [name, page, line] = GENERATE(table<std::string, std::string, int>({
        {"a.md", "# T\n\n![x](img/@.svg \"title\"){ width=3 }", 3},
        {"a.md", "![x](<./img/../img/@.svg#only-light>)", 1},
        {"a.md", "text\n![x](%69mg/@.svg?v=2)", 2},
        {"a.md", "![x][r]\n\n[r]: img/@.svg", 3},
        {"a.md", "[full size](img/@.svg)", 1},
        {"a.md", "| a |\n|---|\n| ![x](img/@.svg) |", 3},
        {"a.md", "!!! note\n\n    ![x](img/@.svg)", 3},
        {"a.md", "<figure markdown=\"span\">\n    ![x](img/@.svg)\n</figure>", 2},
        {"a.md", "<p>\n<img alt='a > b'\n  src=\"img/@.svg\">\n</p>", 3},
        {"a.md", "See `x` <object data=img/@.svg></object>.", 1},
        {"a.md", "```{figure} img/@.svg\n:alt: x\n\nCaption\n```", 1},
        {"a.md", ":::{image} img/@.svg\n:alt: x\n:::", 1},
        {"a.md", "````{note}\n![x](img/@.svg)\n````", 2},
        {"a.md", "```{eval-rst}\n.. image:: img/@.svg\n   :alt: x\n```", 2},
        {"a.rst", "T\n=\n\n.. figure:: img/@.svg\n   :width: 3\n   :alt: x\n\n   Caption", 4},
        {"a.rst", ".. note::\n\n   .. image:: img/@.*\n      :alt: x", 3},
        {"a.rst", ".. _label:\n\n.. |x| image:: img/@.svg\n   :alt: x", 3},
        {"a.rst", ".. list-table::\n\n   * - .. image:: img/@.svg\n          :alt: x", 3},
    }));
    INFO(page);
    CHECK(places_of(lint_site({{"docs/" + name, replace_all(page, "@", "call")}})) == no_findings);
    const Diagnostics findings = lint_site({{"docs/" + name, replace_all(page, "@", "cal")}});
    REQUIRE(places_of(findings) == Strings{name + ':' + std::to_string(line) + " missing-figure",
                                           "call.en.puml unused-figure"});
    CHECK(findings[0].hint == "did you mean 'call.svg'?");
}

TEST_CASE("examples, comments and other people's files are not references") {
    const auto [name, page] = GENERATE(table<std::string, std::string>({
        {"a.md", "`![](img/no.svg)` and `<img src=\"img/no.svg\">`"},
        {"a.md", "```html\n![](img/no.svg)\n<img src=\"img/no.svg\">\n```"},
        {"a.md", "text\n\n    ![](img/no.svg)"},
        {"a.md", "!!! note\n\n    ```\n    ![](img/no.svg)\n    ```"},
        {"a.md", "<!--\n\n![](img/no.svg)\n<img src=\"img/no.svg\">\n\n-->"},
        {"a.md",
         "![](https://example.org/no.svg) ![](//example.org/no.svg) ![](no.png) ![](/no.svg)"},
        {"a.md", "<img src=\"{{ base }}/no.svg\">"},
        {"a.rst", "Like so::\n\n   .. image:: img/no.svg"},
        {"a.rst", ".. code-block:: rst\n\n   .. image:: img/no.svg"},
        {"a.rst", "..\n   .. image:: img/no.svg"},
    }));
    INFO(page);
    CHECK(places_of(lint_site({{"docs/" + name, page}})) == Strings{"call.en.puml unused-figure"});
}

TEST_CASE("the pages rules follow each site's own way of finding a picture") {
    struct Case {
        std::string about;
        Files files;
        Strings places;
    };
    const std::string plain = "![图](img/call.svg)";
    const Case site = GENERATE_REF(values<Case>({
        {"suffix", {{"docs/a.zh.md", plain}}, {"a.zh.md:1 page-language"}},
        {"underscore", {{"docs/a_zh.md", plain}}, {"a_zh.md:1 page-language"}},
        {"region",
         {{"README.zh-CN.md", "![图](docs/img/call.svg)"}},
         {"README.zh-CN.md:1 page-language"}},
        {"folder", {{"docs/zh/a.md", "![图](../img/call.svg)"}}, {"a.md:1 page-language"}},
        {"right", {{"docs/a.zh.md", "![图](img/call.zh.svg)"}}, {}},
        {"both", {{"docs/a.zh.md", plain + "![图](img/call.zh.svg)"}}, {}},
        {"undrawn language",
         {{"docs/a.zh-TW.md", plain}, {"docs/a.ja.md", "![x](img/call.zh.svg)"}},
         {}},
        {"English page", {{"docs/a.md", "![x](img/call.zh.svg)"}}, {"a.md:1 page-language"}},
        {"unmarked Chinese page", {{"docs/a.md", "![调用过程](img/call.zh.svg)"}}, {}},
        {"no alt",
         {{"docs/a.md", "![ ](img/call.svg)\n<img src=img/call.svg>\n![](logo.svg)"},
          {"docs/logo.svg", ""}},
         {"a.md:1 alt-text", "a.md:2 alt-text"}},
        {"no alt in Sphinx",
         {{"docs/a.rst", ".. figure:: img/call.svg\n\n   :alt: caption"}},
         {"a.rst:1 alt-text"}},
        {"static-i18n",
         {{"mkdocs.yml", i18n_site}, {"docs/a.zh.md", plain}, {"docs/a.md", "![x](img/call.svg)"}},
         {}},
        {"plain MkDocs",
         {{"mkdocs.yml", "site_name: x"}, {"docs/a.zh.md", plain}},
         {"a.zh.md:1 page-language"}},
        {"MkDocs HTML",
         {{"mkdocs.yml", ""},
          {"docs/a.md", "<img alt=x src=../img/call.svg>\n<img alt=x src=img/call.svg>"},
          {"docs/index.md", "<img alt=x src=img/call.svg>"}},
         {"a.md:2 missing-figure"}},
        {"MkDocs flat URLs",
         {{"mkdocs.yml", "use_directory_urls: false"},
          {"docs/a.md", "<img alt=x src=img/call.svg>"}},
         {}},
        {"broken mkdocs.yml",
         {{"mkdocs.yml", "a: ["}, {"docs/a.md", "![x](img/call.svg)"}},
         {"mkdocs.yml "}},
        {"Latin-1 page", {{"docs/a.md", "caf\xE9 ![x](img/call.svg)"}}, {}},
        {"static-i18n with every language suffixed",
         {{"mkdocs.yml", i18n_site},
          {"figrender.toml", "output = 'docs/img/{name}.{lang}.svg'"},
          {"docs/a.md", "![调用过程](img/call.svg)"}},
         {}},
        {"snippet", {{"docs/a.md", "--8<-- \"docs/img/call.svg\""}}, {}},
        {"server path", {{"docs/a.md", "![x](/manual/img/call.svg)"}}, {}},
        {"included page",
         {{"docs/a.md", "{{#include parts/b.md}}"}, {"docs/parts/b.md", "![x](img/call.svg)"}},
         {}},
        {"Sphinx spells it otherwise",
         {{"docs/conf.py", "language = 'zh_CN'"}, {"docs/index.md", "![调用过程](img/call.svg)"}},
         {"index.md:1 page-language"}},
        {"Sphinx from its root",
         {{"docs/conf.py", ""}, {"docs/index.md", ""}, {"docs/zh/a.md", "![图](/img/call.svg)"}},
         {}},
        {"Chinese mdBook",
         {{"book.toml", "[book]\nsrc = 'docs'\nlanguage = 'zh-CN'"},
          {"docs/a.md", "![调用过程](img/call.svg)"}},
         {"a.md:1 page-language"}},
        {"someone else's site",
         {{"tool/mkdocs.yml", ""}, {"tool/docs/a.md", "![](no.svg)"}, {"README.md", "# x"}},
         {}},
    }));
    INFO(site.about);
    CHECK(places_of(lint_site(site.files)) == site.places);
}

TEST_CASE("Sphinx picks the picture by figure_language_filename") {
    const Files files{
        {"figrender.toml", "languages = ['en', 'zh_CN']\noutput = 'docs/img/{lang}/{name}.svg'"},
        {"docs/conf.py", "figure_language_filename = '{path}{language}/{basename}{ext}'"},
        {"docs/locales/zh_CN/LC_MESSAGES/index.po", ""},
        {"docs/index.rst",
         ".. image:: img/call.svg\n   :alt: x\n.. image:: img/en/call.svg\n   :alt: x"}};
    CHECK(places_of(lint_site(files, "zh_CN")) == no_findings);
}

TEST_CASE("a page of jumbled markup upsets no rule, and findings quote their own line") {
    const Strings pieces{"![",  "](",       ")",      "img/no.svg",   "<img src=", "\"",
                         ">",   "<!--",     "-->",    "\n",           "\n\n",      "    ",
                         "```", "{image} ", "{note}", ":::",          "[r]",       ": ",
                         "\\",  "&amp;",    "%",      "<p markdown>", ".. ",       "image:: ",
                         "::",  "字",       "|",      "> ",           "`",         "![x](no.svg)"};
    std::mt19937 random(7);
    Files files;
    for (int i = 0; i < 400; ++i) {
        std::string& page = files["docs/" + std::to_string(i) + (i % 4 == 0 ? ".rst" : ".md")];
        for (int piece = 0; piece < 40; ++piece)
            page += pieces[random() % pieces.size()];
    }
    const Diagnostics findings = lint_files(files);
    CHECK_FALSE(findings.empty());
    for (const Diagnostic& finding : findings)
        CHECK(finding.source_line ==
              line_of(files.at(finding.location.path), finding.location.line));
}

TEST_CASE("further pages are figures, and themes are not") {
    const Diagnostics findings = lint_files({
        {"figures/two.puml", uml("a -> b\nnewpage\nb -> a") + uml("c -> d")},
        {"figures/theme.puml",
         uml("skinparam shadowing false\n!procedure $p()\na -> b\n!endprocedure")},
        {"figures/outer.puml", uml("!include _body.iuml")},
        {"docs/a.md",
         "![x](img/two.svg) ![x](img/two-3.svg) ![x](img/outer.svg)\n![x](img/two-4.svg)"},
    });
    REQUIRE(places_of(findings) == Strings{"a.md:2 missing-figure", "two.puml unused-figure"});
    CHECK(findings[1].message == "no page uses docs/img/two-2.svg");
}

TEST_CASE("lint knows which pictures mkdocs-static-i18n does not serve") {
    const auto [page, text, options, says] =
        GENERATE(table<std::string, std::string, std::string, std::string>(
            {{"a.md", "![x](img/arch.db.svg)", "", "takes 'db' for a language"},
             {"a.zh.md", "<img alt=x src=\"../img/plain.svg\">", "", "does not copy it under /zh/"},
             {"a.md", "![x](img/call.zh.svg)", "", "only in the zh site"},
             {"a.zh.md", "<img alt=x src=\"../img/call.zh.svg\">", "", "only in the zh site"},
             {"a.zh.md", "![x](img/plain.svg)", "      fallback_to_default: false\n",
              "`fallback_to_default`"},
             {"a.md", "![x](img/plain.svg)", "      fallback_to_default: false\n", ""},
             {"a.zh.md",
              "![x](img/call.zh.svg) ![x](img/plain.svg) <img alt=x src=\"../img/call.svg\">", "",
              ""}}));
    Diagnostics findings = lint_site({{"mkdocs.yml", i18n_site + options},
                                      {"docs/" + page, text},
                                      {"figures/arch.db.puml", uml("a -> b")},
                                      {"figures/plain.puml", uml("a -> b")}});
    std::erase_if(findings, [](const Diagnostic& each) { return each.rule != "missing-figure"; });
    INFO(text);
    REQUIRE(findings.size() == (says.empty() ? 0 : 1));
    if (!says.empty())
        CHECK_THAT(findings[0].message, Has(says));
}

} // namespace figrender::test
