#include "base/strings.hpp"
#include "project/config.hpp"
#include "support/catch.hpp"
#include "support/samples.hpp"

namespace figrender::test {
namespace {

Config config_after_init(const Sandbox& project) {
    project.build({"init"}, without_tools());
    return parse_config(project.read("figrender.toml"));
}

} // namespace

TEST_CASE("init puts figures where each kind of site looks for them") {
    struct Case {
        Files files;
        std::string output;
        std::string languages;
    };
    const std::string suffixed = "/{dir}/img/{name}{.lang}.svg";
    const std::string plain = "/{dir}/img/{name}.svg";
    const Case site = GENERATE_REF(values<Case>({
        {{}, "docs" + suffixed, "en zh"},
        {{{"figures/a.ja.puml", ""}, {"figures/a.en.puml", ""}}, "docs" + suffixed, "en ja"},
        {{{"mkdocs.yml",
           "docs_dir: pages/\nx: !!python/name:a.b\nsite_url: !ENV [A, b]\nplugins:\n- search\n"
           "- i18n:\n    languages:\n    - locale: en\n    - {locale: zh-TW, default: true}\n"
           "    - {locale: 'null'}\n"},
          {"pages/index.md", ""}},
         "pages" + suffixed,
         "zh-TW en"},
        {{{"web/mkdocs.yml", "INHERIT: base.yml"},
          {"web/base.yml", "plugins: {i18n: {docs_structure: folder, default_language: en, "
                           "languages: {ko: K, en: E}}}"},
          {"web/docs/en/index.md", ""}},
         "web/docs/{lang}" + plain,
         "en ko"},
        {{{"mkdocs.yml", "theme: {name: material, language: zh}"}, {"docs/index.md", ""}},
         "docs" + suffixed,
         "zh en"},
        {{{"mkdocs.yml", "docs_dir: docs/en"},
          {"mkdocs.zh.yml", "docs_dir: docs/zh"},
          {"docs/en/a.md", ""},
          {"docs/zh/a.md", ""}},
         "docs/{lang}" + plain,
         "en zh"},
        {{{"doc/source/conf.py", ""}, {"doc/source/index.rst", ""}},
         "doc/source" + suffixed,
         "en zh_CN"},
        {{{"conf.py", "language = \"zh_CN\"  # ours"},
          {"index.rst", ""},
          {"figures/a.zh.puml", ""}},
         suffixed.substr(1),
         "zh_CN en"},
        {{{"docs/conf.py",
           "locale_dirs = ['po/']\nfigure_language_filename = '{path}{language}/{basename}{ext}'"},
          {"docs/index.rst", ""},
          {"docs/po/ja/LC_MESSAGES/index.po", ""}},
         "docs/{dir}/img/{lang}/{name}.svg",
         "en ja"},
        {{{"docs/conf.py", "figure_language_filename = '{root}_{language}{ext}'"},
          {"docs/index.rst", ""}},
         "docs/{dir}/img/{name}{_lang}.svg",
         "en zh_CN"},
        {{{"book.toml", "[book]\nsrc = 'text'"}, {"text/a.md", ""}, {"po/zh-CN.po", ""}},
         "text" + suffixed,
         "en zh-CN"},
        {{{"book.toml", ""}, {"src/en/a.md", ""}, {"src/de/a.md", ""}},
         "src/{lang}" + plain,
         "en de"},
        {{{"en/book.toml", ""}, {"en/src/a.md", ""}, {"cn/book.toml", ""}, {"cn/src/a.md", ""}},
         "{lang}/src" + plain,
         "en cn"},
        {{{"docs/.vitepress/config.ts", ""}, {"docs/en/a.md", ""}, {"docs/zh/a.md", ""}},
         "docs/{lang}" + plain,
         "en zh"},
        {{{"docs/.vitepress/config/index.js", "lang: 'zh-CN', locales: {ja: {lang: 'ja'}}"},
          {"docs/ja/a.md", ""}},
         "docs" + suffixed,
         "zh ja"},
        {{{"web/docusaurus.config.js", "defaultLocale: 'en', locales: ['en', 'zh-Hans']"}},
         "web/static/img/{dir}/{name}{.lang}.svg",
         "en zh-Hans"},
        {{{"node_modules/x/book.toml", ""}, {"node_modules/x/src/a.md", ""}, {"app/conf.py", ""}},
         "docs" + suffixed,
         "en zh"},
    }));
    const Sandbox project(site.files);
    const Config config = config_after_init(project);
    CHECK(config.output == site.output);
    CHECK(join(config.languages, " ") == site.languages);
    CHECK(project.has(config.sources));
}

TEST_CASE("init works out what the existing sources need") {
    const std::string github = "https://raw.githubusercontent.com/";
    const Sandbox project(
        Files{{"art/uml/a.puml",
               "!include " + github +
                   "plantuml-stdlib/C4-PlantUML/refs/tags/v2.5.0/C4.puml\n"
                   "!define ICONS " +
                   github +
                   "tupadr3/plantuml-icon-font-sprites/master/devicons\n"
                   "!include ICONS/java.puml\n!$link = \"https://example.org/only-a-link/\"\n"},
              {"art/b.puml", "title \xD2\xD2\n!includeurl https://example.org/styles/blue.puml\n"},
              {"art/my \"plot\".py", ""}});
    const Config config = config_after_init(project);
    CHECK(config.sources == "art");
    CHECK(config.encoding == "gb18030");
    CHECK(config.plantuml.remote ==
          std::map<std::string, std::string>{
              {github + "plantuml-stdlib/C4-PlantUML/refs/tags/v2.5.0/", "<C4>"},
              {github + "tupadr3/plantuml-icon-font-sprites/master/", "<tupadr3>"}});
    CHECK(config.generators.empty());

    const Config uncommented =
        parse_config(replace_all(project.read("figrender.toml"), "\n# ", "\n"));
    CHECK(uncommented.plantuml.remote.size() == 3);
    CHECK(uncommented.plantuml.remote.at("https://example.org/styles/") == "vendor/styles");
    CHECK(uncommented.generators.at(0).command.at(1) == "art/my \"plot\".py");
}

TEST_CASE("init takes languages from every kind of source, and switches graphs on") {
    const Config config = config_after_init(
        Sandbox(Files{{"art/a.ja.dot", "graph {}"}, {"art/b.ko.plantuml", uml("a -> b")}}));
    CHECK(config.languages == std::vector<std::string>{"en", "ja", "ko"});
    CHECK(config.graphviz.render);
}

TEST_CASE("init says how to get a missing tool, and later gives the line that pins it") {
    const Sandbox project;
    const RunResult first = project.build({"init"}, without_tools());
    CHECK_THAT(first.errors, Has("warning: `version` is not pinned: PLANTUML_JAR is /nonexistent"));
    CHECK_THAT(first.errors, Has("install Graphviz"));
    CHECK_THAT(first.output, Has("figures/call.zh.puml becomes docs/img/call.zh.svg"));

    const Files before = project.files();
    const RunResult second = project.build({"init", "-C", "figures"});
    CHECK_THAT(second.output, Has("under [plantuml]:\n  version = \"1."));
    CHECK(project.files() == before);
}

TEST_CASE("init pins the tools that a build then accepts") {
    const Sandbox project(Files{{"figures/a.puml", "@startuml\nclass A\nA --> B\n@enduml\n"}});
    project.build({"init"});
    const Config config = parse_config(project.read("figrender.toml"));
    CHECK(config.pins.contains("plantuml"));
    CHECK(config.pins.contains("graphviz"));
    project.build();
    CHECK(project.has("docs/img/a.svg"));
}

TEST_CASE("init keeps what is there, and its attributes cover the outputs and no more") {
    const std::string config = "output = 'my [site]/{dir}/{name}{_lang}.svg' # mine";
    const std::string attributes = "*.png binary\r\n*.sh eol=lf";
    const Sandbox project(Files{{"figrender.toml", config}, {".gitattributes", attributes}});
    project.build({"init"}, without_tools());
    const std::string after = project.read(".gitattributes");
    CHECK(project.read("figrender.toml") == config);
    CHECK(after.starts_with(attributes + "\r\n"));
    project.build({"init"}, without_tools());
    CHECK(project.read(".gitattributes") == after);

    project.git({"init", "-q"});
    for (const std::string path :
         {"my [site]/a.svg", "my [site]/x/y/a_zh.svg", "figrender.lock/x/a.toml"})
        CHECK(project.git({"check-attr", "eol", "linguist-generated", "--", path}) ==
              path + ": eol: lf\n" + path + ": linguist-generated: set\n");
    for (const std::string path : {"figures/a.svg", "my [site]/a.md", "my s/a.svg"})
        CHECK(project.git({"check-attr", "--all", "--", path}).empty());
}

TEST_CASE(
    "init gives the CSS that the theme lacks, while figures follow the page and it is missing") {
    const Sandbox project(Files{{"book.toml", ""}, {"src/SUMMARY.md", ""}});
    const auto init = [&] { return project.figrender({"init"}, without_tools()).output; };
    CHECK_THAT(init(), Has("`output.html.additional-css` in book.toml, so that figures follow the "
                           "page's palette:\n  .rust { --color-scheme: light; }\n"));
    project.write("figrender.toml", "dark = 'file'");
    CHECK_THAT(init(), Has("next:") && !Has("stylesheet"));
    project.write("figrender.toml", "dark = 'auto'");
    CHECK_THAT(init(), Has(".rust"));
    project.write("css/own.css", "p { margin: 0 }\n.rust {\n\t--color-scheme: light\n}");
    CHECK_THAT(init(), Has("next:") && !Has("stylesheet"));
}

TEST_CASE("init says when its CSS reaches other images too") {
    const Sandbox project(
        Files{{"docs/conf.py", "html_theme = 'pydata_sphinx_theme'"}, {"docs/index.rst", ""}});
    CHECK_THAT(project.figrender({"init"}, without_tools()).output,
               Has("`html_css_files` in docs/conf.py") &&
                   Has("filter: none; }\nthat styles every SVG image"));
}

TEST_CASE("init changes nothing beside a configuration that is broken") {
    const Files files{{"figrender.toml", "sorces = 'x'"}};
    const Sandbox project(files);
    CHECK(project.figrender({"init"}, without_tools()).status == 2);
    CHECK(project.files() == files);
}

} // namespace figrender::test
