#include "base/language.hpp"
#include "project/inputs.hpp"
#include "project/outputs.hpp"
#include "support/catch.hpp"
#include "support/sandbox.hpp"

using namespace figrender;
using namespace figrender::test;

namespace {

/// Each source with its first outputs.
std::map<std::string, std::string> naming_in(const Sandbox& box) {
    const Project project = box.open();
    std::map<std::string, std::string> naming;
    for (const Source& source : find_sources(project).sources)
        for (const Output& output : first_pages(project.config, source))
            naming[source.id] += (naming[source.id].empty() ? "" : " ") + output.path;
    return naming;
}

} // namespace

TEST_CASE("every key of the configuration is read") {
    const Config config = parse_config("\xEF\xBB\xBF"
                                       "sources = './src\\figs/'\r\n"
                                       R"(output = "out/{lang}/{dir}/{name}.svg"
languages = ["zh_CN", "en"]
text = "system"
encoding = "GB18030"
exclude = ["draft*"]
[plantuml]
version = "1.2026.6"
graphviz = "2.43.0"
layout = "smetana"
timeout = 5
date = 2026-02-28
[plantuml.remote]
"https://a.example/x/" = "vendor/x/"
[fonts]
dirs = ["type"]
[[generator]]
name = "g/one"
command = ["sh", "{out}"]
inputs = ["data/*.csv"]
[lint.terms.zh-cn]
"算子" = "op")");
    CHECK(config.sources == "src/figs");
    CHECK(naming_for(config, config.output).path_of({"a/b", "zh_CN", 2}) == "out/zh_CN/a/b-2.svg");
    CHECK(naming_for({}, Config().output).path_of({"b", "zh", 2, Theme::dark}) ==
          "docs/img/b-2.dark.zh.svg");
    CHECK(config.text == TextMode::system);
    CHECK(config.encoding == "gb18030");
    CHECK(config.exclude == std::vector<std::string>{"draft*"});
    CHECK(config.pins.at("plantuml").version + config.pins.at("graphviz").version +
              config.plantuml.layout ==
          "1.2026.62.43.0smetana");
    CHECK(config.plantuml.timeout == 5);
    CHECK(config.plantuml.date == "2026-02-28");
    CHECK(config.plantuml.remote.at("https://a.example/x/") == "vendor/x");
    CHECK(config.font_dirs == std::vector<std::string>{"type"});
    CHECK(config.generators.at(0).inputs == std::vector<std::string>{"data/*.csv"});
    CHECK(config.lint.terms.at("zh_CN").at("算子") == "op");
}

TEST_CASE("a mistake in the configuration has a line and a way out") {
    struct Mistake {
        const char* text;
        int line;
        const char* says;
    };
    for (const Mistake& mistake : std::initializer_list<Mistake>{
             {"\nlangauges = []", 2, "did you mean 'languages'"},
             {"[plantuml]\ntext = 'system'", 2, "top of the file"},
             {"timeout = 5", 1, "under [plantuml]"},
             {"text = 'outlines'", 1, "did you mean 'outline'"},
             {"languages = 'en'", 1, "must be a list"},
             {"languages = ['en', 'EN']", 1, "twice"},
             {"languages = ['../x']", 1, "not a language tag"},
             {"sources = '../up'", 1, "inside the project"},
             {"output = 'docs/{nme}.svg'", 1, "{name}"},
             {"output = 'docs/{name}.svg'", 1, "share a file"},
             {"output = 'figures/{name}{.lang}.svg'", 1, "inside the sources"},
             {"sources = 'docs'", 1, "inside the sources"},
             {"[plantuml]\ndate = '2026-02-30'", 2, "must be a date"},
             {"[plantuml]\ntimeout = 0", 2, "seconds"},
             {"[plantuml]\nversion = 1.2026", 2, "double quotes"},
             {"[generator]\nname = 'a'", 1, "two brackets"},
             {"[[generator]]\nname = 'a'\ncommand = 'python3 a.py'", 3, "no shell"},
             {"[[generator]]\nname = 'a'", 1, "needs a `command`"},
             {"\ntext = “system”", 2, "straight quotes"}}) {
        INFO(mistake.text);
        const Diagnostic error = error_from([&] { parse_config(mistake.text); });
        CHECK(error.location.line == mistake.line);
        CHECK_THAT(error.message + error.hint, Has(mistake.says));
        CHECK(error.source_line == line_of(mistake.text, mistake.line));
    }
}

TEST_CASE("the root is the nearest configuration, else the nearest figures folder") {
    const Sandbox box(Files{{"figures/a", ""}, {"site/figures/deep/a", ""}});
    CHECK(find_project_root(FileTree(box.root() / "site/figures/deep")) == box.root() / "site");
    box.write("figrender.toml", "");
    CHECK(find_project_root(FileTree(box.root() / "site/figures/deep")) == box.root());
}

TEST_CASE("sources are found and named by their paths") {
    const Sandbox box(
        Files{{"figrender.toml", "exclude = ['wip', 'figures/old/*.puml', '*.bak.puml']"}});
    for (const char* name :
         {"guide/call.en.puml", "guide/call.ZH.PlantUML", "top.wsd", "arch.db.pu", "a {name}.puml",
          "g/o.fig.yaml", "g/banks.zh.svg", "_part.puml", ".#lock.puml", "style.iuml",
          ".cache/x.puml", "notes.yaml", "x/wip/a.puml", "old/a.puml", "x/a.bak.puml"})
        box.write(std::string("figures/") + name, "");
    CHECK(naming_in(box) == Files{{"figures/guide/call.en.puml", "docs/guide/img/call.svg"},
                                  {"figures/guide/call.ZH.PlantUML", "docs/guide/img/call.zh.svg"},
                                  {"figures/top.wsd", "docs/img/top.svg"},
                                  {"figures/arch.db.pu", "docs/img/arch.db.svg"},
                                  {"figures/a {name}.puml", "docs/img/a {name}.svg"},
                                  {"figures/g/o.fig.yaml", "docs/g/img/o.svg docs/g/img/o.zh.svg"},
                                  {"figures/g/banks.zh.svg", "docs/g/img/banks.zh.svg"}});
    CHECK(find_sources(box.open()).warnings.empty());
}

TEST_CASE("an unlisted language and an unclaimed script are warned about") {
    const Sandbox box(Files{{"figures/call.ja.puml", ""}, {"figures/g/draw.py", ""}});
    const Diagnostics warnings = find_sources(box.open()).warnings;
    REQUIRE(warnings.size() == 2);
    CHECK_THAT(warnings[0].message, Has("'ja' looks like a language"));

    box.write("figrender.toml",
              "languages = ['en', 'ja']\n" + warnings[1].hint.substr(warnings[1].hint.find("[[")));
    CHECK(find_sources(box.open()).warnings.empty());
    CHECK(naming_in(box).at("generator:g/draw") == "docs/g/img/draw.svg docs/g/img/draw.ja.svg");
}

TEST_CASE("languages pick their Han forms however they are spelt") {
    CHECK(canonical_language("ZH_hant_tw") == "zh-Hant-TW");
    CHECK(han_forms_of("zh_CN") == HanForms::simplified);
    CHECK(han_forms_of("zh-Hant") == HanForms::traditional);
    CHECK(han_forms_of("zh-Hans-HK") == HanForms::simplified);
    CHECK(han_forms_of("zh_HK") == HanForms::hong_kong);
    CHECK(han_forms_of("ko-KR") == HanForms::korean);
    CHECK_FALSE(han_forms_of("en-HK"));
}

TEST_CASE("outputs that differ only in letter case are one claim") {
    const Source first;
    const Source second;
    const FileTree files("/nowhere");
    OutputClaims claims(files);
    CHECK(claims.claim("img/Été.svg", first) == nullptr);
    CHECK(claims.claim("IMG/été.svg", second) == &first);
}

TEST_CASE("a reader gives the same bytes twice, and records those") {
    const Sandbox box(Files{{"figures/a", "one"}});
    const Project project = box.open();
    InputReader reader(project.files);
    CHECK(*reader.read("figures/a") == "one");
    CHECK_FALSE(reader.read("figures/b"));
    CHECK(InputStates(project.files).match(reader.inputs()));
    box.write("figures/a", "two");
    CHECK(*reader.read("figures/a") == "one");
    CHECK_FALSE(InputStates(project.files).match(reader.inputs()));

    fs::resize_file(box.root() / "figures/a", std::uintmax_t{65} << 20);
    CHECK_THAT(error_from([&] { InputReader(project.files).read("figures/a"); }).message,
               Has("limit of 64 MiB"));
}

TEST_CASE("Graphviz is pinned under its own table or under PlantUML's, but not two ways") {
    const std::string own = "[graphviz]\nversion = '12.2.1'\ntimeout = 7\n";
    CHECK(parse_config(own).pins.at("graphviz").version == "12.2.1");
    CHECK(parse_config(own).graphviz.timeout == 7);
    CHECK(parse_config(own + "[plantuml]\ngraphviz = '12.2.1'").pins.size() == 1);
    CHECK_THAT(error_from([&] { parse_config(own + "[plantuml]\ngraphviz = '2.43.0'"); }).message,
               Has("pins another version than"));
}
