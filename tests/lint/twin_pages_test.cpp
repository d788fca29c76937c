#include "lint/support.hpp"

namespace figrender::test {
namespace {

std::string fence(const std::string& name, const std::string& code) {
    return "```" + name + '\n' + code + "\n```\n";
}

Strings diagram_findings(const std::string& english, const std::string& chinese) {
    return places_of(
        lint_files({{"docs/a.md", english}, {"docs/a.zh.md", chinese}}, "twin-diagrams"));
}

std::string picture_with(const Strings& labels) {
    std::string svg = R"(<svg xmlns="http://www.w3.org/2000/svg">)";
    for (const std::string& label : labels)
        svg += "<switch><foreignObject>" + label + "</foreignObject><text>" + label +
               "</text></switch>";
    return svg + "</svg>";
}

} // namespace

TEST_CASE("the fence that a twin page lacks is reported at its own line") {
    const auto flow = [](const std::string& names) {
        return fence("mermaid", "flowchart LR\n" + names);
    };
    CHECK(diagram_findings(flow("a[Pay] --> b") + flow("e --> f"),
                           flow("a[付款] --> b") + flow("c --> d") + flow("e --> f")) ==
          Strings{"a.zh.md:5 twin-diagrams"});
    CHECK(diagram_findings("!!! note\n\n    ```dot\n    digraph {}\n    ```\n", "") ==
          Strings{"a.md:3 twin-diagrams"});
    CHECK(
        places_of(lint_files({{"docs/en/a.rst", ".. uml::\n\n   A -> B\n"}, {"docs/zh/a.rst", ""}},
                             "twin-diagrams")) == Strings{"a.rst:1 twin-diagrams"});
}

TEST_CASE("fences of different types are reported, and other spellings of one are not") {
    const Strings differ{"a.zh.md:1 twin-diagrams"};
    CHECK(diagram_findings(fence("mermaid", "graph TD"), fence("mermaid", "sequenceDiagram")) ==
          differ);
    CHECK(diagram_findings(fence("plantuml", "@startuml"), fence("plantuml", "@startmindmap")) ==
          differ);
    CHECK(diagram_findings(fence("dot", "digraph {}"), fence("puml", "A -> B")) == differ);
    CHECK(diagram_findings(
              fence("mermaid", "graph TD"),
              fence("{mermaid}", "---\ntitle: 图\n---\n%%{init: {}}%%\n%% 注释\nflowchart LR")) ==
          no_findings);
    CHECK(diagram_findings(fence("mermaid", "--8<-- \"a.mmd\""), fence("mermaid", "pie")) ==
          no_findings);
    CHECK(diagram_findings(fence("mermaid", "stateDiagram"), fence("mermaid", "stateDiagram-v2")) ==
          no_findings);
    CHECK(diagram_findings(fence("puml", "A -> B"), fence("plantuml", "@startuml\nA -> B")) ==
          no_findings);
    CHECK(diagram_findings("````md\n" + fence("mermaid", "pie") + "````\n<!--\n" +
                               fence("dot", "") + "-->\n",
                           fence("python", "")) == no_findings);
}

TEST_CASE("a picture with Chinese labels is reported on an English page, whatever its name") {
    const auto findings = [](const Strings& labels, const std::string& page = "docs/en/a.md") {
        return lint_files({{page, "\n![a](../a.en.svg)"}, {"docs/a.en.svg", picture_with(labels)}},
                          "page-language");
    };
    CHECK(places_of(findings({"缓存"})) == Strings{"a.md:2 page-language"});
    CHECK_THAT(findings({"a", "b", "c", "&#x7F13;存", "写回队列"}).at(0).message,
               Has("2 labels in zh, such as \"缓存\""));
    CHECK(findings({"a", "b", "c", "d", "By 李白"}).empty());
    CHECK(findings({"缓存"}, "docs/zh/a.md").empty());
}

TEST_CASE("VitePress follows a path from the top, so one that leads nowhere is reported") {
    CHECK(
        places_of(lint_files({{"docs/.vitepress/config.js", ""},
                              {"docs/public/a.svg", ""},
                              {"docs/a.md", "![a](/a.svg)\n![b](/b.svg)\n<img src='/base/a.svg'>"}},
                             "missing-figure")) == Strings{"a.md:2 missing-figure"});
}

TEST_CASE("of two equal twins, the English one with Chinese labels is the copy") {
    const std::string source = uml("A -> B : read the queue\nB -> A : 写回缓存");
    CHECK(places_of(lint_files({{"figures/a.en.puml", source}, {"figures/a.zh.puml", source}},
                               "twin-language")) == Strings{"a.en.puml:3 twin-language"});
}

TEST_CASE("a kept drawing needs a twin only if it has something to translate") {
    const Diagnostics findings = lint_files(
        {{"figrender.toml",
          "[[folder]]\nsources = 'docs/zh'\nlanguage = 'zh'\noutput = 'docs/{lang}/{name}.svg'"},
         {"docs/zh/a.md", "![a](words.svg) ![b](signals.svg)"},
         {"docs/zh/logo.svg", picture_with({})},
         {"docs/zh/words.svg", picture_with({"缓存"})},
         {"docs/zh/signals.svg", picture_with({"valid and ready"})}});
    CHECK(places_of(findings) == Strings{"words.svg missing-twin"});
}

} // namespace figrender::test
