// What stock PlantUML draws must be drawn, and what it draws wrongly must not pass.

#include "base/strings.hpp"
#include "producers/plantuml/test_project.hpp"
#include "support/catch.hpp"
#include "svg/geometry.hpp"
#include "typeset/typeset.hpp"

#include <fmt/format.h>

#include <random>
#include <set>

using namespace figrender;
using namespace figrender::test;

namespace {

class RandomDiagrams {
public:
    explicit RandomDiagrams(unsigned seed) : random_(seed) {}

    std::string gantt(int elements) {
        std::string text = "@startgantt\n" + one_of({"", "Project starts 2026-03-02\n"});
        for (int i = 0; i < elements; ++i) {
            text += fmt::format("[{}] as [t{}] requires {} days\n", label(), i, 1 + random_() % 9);
            if (i > 0 && random_() % 2 == 0)
                text += fmt::format("[t{}] starts at [t{}]'s end\n", i, random_() % i);
        }
        return text + "@endgantt\n";
    }

    std::string activity(int elements) {
        std::string text = "start\n";
        for (int i = 0; i < elements; ++i)
            text += fill(one_of(
                {":@;\n", "if (@) then (@)\n:@;\nelse\n:@;\nendif\n",
                 "repeat\nif (@) then (@)\n:@;\nbreak\nendif\n:@;\nrepeat while (@) is (@)\n",
                 "while (@)\n:@;\nendwhile\n", "fork\n:@;\nfork again\n:@;\nend fork\n"}));
        return uml(text + "stop");
    }

    std::string sequence(int elements) {
        std::string text =
            fill(one_of({"", "!pragma teoz true\n"}) +
                 "box \"@\"\nparticipant \"@\\n@\" as a\nparticipant \"@\" as b\nend box\n");
        for (int i = 1; i < elements; ++i)
            text += fill(
                one_of({"a -> b : @\n", "b --> c : @\n", "b -> b : @\n", "note over a, b : @\n",
                        "alt @\na -> b : @\nelse @\nb -> a\nend\n", "== @ ==\n"}));
        return uml(text);
    }

private:
    std::string one_of(const std::vector<std::string>& choices) {
        return choices.at(random_() % choices.size());
    }

    std::string label() {
        std::string text = "n" + std::to_string(++labels_);
        for (auto words = random_() % 5; words > 0; --words)
            text += ' ' + one_of({"i", "Wave", "weight", "货架", "核对数量", "AVA", "1.5"});
        return text;
    }

    std::string fill(const std::string& pattern) {
        std::string text;
        for (const char c : pattern)
            text += c == '@' ? label() : std::string(1, c);
        return text;
    }

    std::mt19937 random_;
    int labels_ = 0;
};

std::string in_outlines(TestProject& project, const std::string& source) {
    svg::Node picture = std::move(project.render(source).value.drawings.at(0).picture);
    CHECK(typeset::set_text(picture, project.fonts, {.language = "zh"}).diagnostics.empty());
    return svg::write_document(picture);
}

std::size_t count_in(const std::string& text, const std::string& part) {
    return (text.size() - replace_all(text, part, "").size()) / part.size();
}

double text_length(const svg::Node& picture, const std::string& label) {
    double length = 0;
    svg::for_each_element(picture, [&](const svg::Node& element) {
        if (element.name == "text" && replace_all(svg::text_of(element), "\u00A0", " ") == label)
            length = parse_number(element.get("textLength")).value();
    });
    return length;
}

} // namespace

TEST_CASE("random Gantt, activity and sequence diagrams of every size are drawn") {
    TestProject project;
    RandomDiagrams random(7);
    for (int elements = 1; elements <= 30; ++elements) {
        for (const std::string& source :
             {random.gantt(elements), random.activity(elements), random.sequence(elements)}) {
            INFO(source);
            CHECK(project.render(source).value.drawings.size() == 1);
        }
    }
}

TEST_CASE("an embedded diagram is drawn in an action, a note and a label") {
    TestProject project;
    for (const char* body : {"start\n:Show\n{{salt\n{\n姓名 | [Send]\n}\n}}\n;\nstop",
                             "class A\nnote right of A\n{{\n姓名 -> b\n}}\nend note",
                             "[A] --> [B] : calls\\n{{\\n姓名 -> b\\n}}\\n"})
        CHECK(shows(in_outlines(project, uml(body)), "姓名"));
}

TEST_CASE("labels that are nodes of a state diagram never collide") {
    TestProject project;
    std::string body = "skinparam stateDiagramEdgeLabelStyle node\n";
    for (const char* label : {"一", "二", "三", "四", "五", "六", "七", "八"})
        body += fmt::format("开 --> 关 : {}\n", label);
    const std::string first = project.svg(uml(body));
    for (int run = 0; run < 5; ++run)
        CHECK(project.svg(uml(body)) == first);
}

TEST_CASE("arrows that dot loses are laid out again, or are an error at their line") {
    const Sandbox box(Files{{"figures/a.puml", uml("[A] --> [B] : one\n[B] --> [C] : two")}});
    // A dot that loses the second arrow of any graph without `rescue` in it.
    const auto losing_dot = [&](const std::string& rescue) {
        write_script(box.outside() / "dot", fmt::format(R"sh(
            [ "$1" = -V ] && exec dot -V
            graph=$(cat)
            case $graph in *{}*) echo "$graph" | dot -Tsvg; exit ;; esac
            echo 'Error: lost an edge' >&2
            echo "$graph" | awk '!(/->/ && ++n == 2)' | dot -Tsvg)sh",
                                                        rescue));
        return Environment{{"GRAPHVIZ_DOT", box.outside() / "dot"}};
    };
    CHECK_THAT(box.figrender({}, losing_dot("nothing")).errors,
               Has("figures/a.puml:3: error: Graphviz found no route"));
    CHECK_THAT(box.build({}, losing_dot("xlabel")).errors, Has("laid out again"));
    CHECK(shows(box.read("docs/img/a.svg"), "two"));
}

TEST_CASE("full-width punctuation that changes a diagram's meaning is named, with its column") {
    TestProject project;
    const auto warnings = [&](const std::string& body) {
        return project.render(uml(body)).diagnostics;
    };
    const Diagnostics colon = warnings("门口 -> 柜台：取号");
    REQUIRE(colon.size() == 1);
    CHECK(colon[0].location == Location{"figures/a.puml", 2, 9});
    CHECK_THAT(colon[0].message, Has("U+FF1A"));
    const Diagnostics semicolon = warnings("start\n:取号；\n:排队;\nstop");
    REQUIRE(semicolon.size() == 1);
    CHECK(semicolon[0].location == Location{"figures/a.puml", 3, 4});

    for (const char* meant :
         {"a -> b : 注意：很慢；", "\"甲：乙\" -> b : x", "start\n:先取号；\n再排队;\n:完;",
          "a -> b\nnote left\nx -> y：z\nend note", "[甲：乙] --> [丙]"})
        CHECK(warnings(meant).empty());

    const Diagnostic space = project.error(uml("start\n　:取号;"));
    CHECK(space.location == Location{"figures/a.puml", 3, 1});
    CHECK_THAT(space.hint, Has("U+3000"));
}

TEST_CASE("a diagram under the wrong @start line is refused there") {
    const Diagnostic error = TestProject().error(uml("nwdiag {\nnetwork n {\na;\n}\n}"));
    CHECK(error.location.line == 1);
    CHECK_THAT(error.message + error.hint, Has("@startnwdiag") && !Has("path"));
}

TEST_CASE("a Chinese Gantt chart's weekdays fit their columns") {
    const std::string svg = TestProject().svg(
        "@startgantt\nlanguage zh\nProject starts 2026-01-05\n[甲] requires 9 days\n@endgantt");
    CHECK((shows(svg, "一") && shows(svg, "日")));
}

TEST_CASE("Han is two cells wide in monospaced text") {
    const svg::Node picture =
        TestProject()
            .render(uml("note as n\n<code>\n|名称|\n|abcd|\n└────┘\n</code>\nend note"))
            .value.drawings.at(0)
            .picture;
    CHECK(text_length(picture, "|abcd|") > 0);
    CHECK(text_length(picture, "|名称|") == text_length(picture, "|abcd|"));
    CHECK(text_length(picture, "└────┘") == text_length(picture, "|abcd|"));
}

TEST_CASE("Thai wraps between words, and mixed styles from right to left are refused") {
    const fs::path noto =
        resolve_links(resource_folder() / "fonts/NotoSans-Regular.ttf").parent_path();
    const Sandbox box(
        Files{{"fonts/thai.ttf", read_file(noto / "NotoSansThai-Regular.ttf").value()},
              {"fonts/hebrew.ttf", read_file(noto / "NotoSansHebrew-Regular.ttf").value()},
              {"figures/thai.puml", uml("skinparam wrapWidth 30\n:ภาษาไทย;")},
              {"figures/plain.puml", uml("rectangle \"**name** אחת שתיים\"")},
              {"figures/styled.puml", uml("rectangle \"אחת **שתיים**\"")}});
    CHECK_THAT(box.figrender().errors, Has("styled.puml:2: error") && Has("right-to-left"));
    CHECK(labels_of(box.read("docs/img/thai.svg")) == std::vector<std::string>{"ภาษา", "ไทย"});
    CHECK(box.has("docs/img/plain.svg"));
}

TEST_CASE("formulas are outlines, and Han in them is our text") {
    TestProject project;
    const std::string label =
        in_outlines(project, uml("a -> b : <latex>\\frac{x}{\\text{带宽}}</latex>"));
    CHECK(shows(label, "带宽"));
    CHECK_THAT(label, !Has("<image") && Has("aria-label=\"\\frac{x}"));
    // Apart from the background.
    const auto shapes = [&](const std::string& source) {
        return count_in(in_outlines(project, source), "<path") - 1;
    };
    CHECK(shapes("@startlatex\na+b\n@endlatex") == 3);
    CHECK(shapes("@startlatex\na+\nb\n@endlatex") == 3);
    CHECK(shapes("@startmath\nalpha/2\n@endmath") == 3);
    CHECK(shapes("@startlatex\n\\boxed{Ж}\\colorbox{red}{ω}\\rotatebox{30}{x}\\cancel{y}\\ovalbox{"
                 "z}\n@endlatex") > 7);
}

TEST_CASE("a mistake in a formula is an error at its line, and its macros end with its source") {
    TestProject project;
    project.render(uml("a -> b : <latex>\\newcommand{\\half}{\\frac12}\\half</latex>"));
    for (const char* formula :
         {"\\half", "\\frac{1}{2", "x^", "\\includegraphics{/etc/hostname}", "\U000F0001"}) {
        INFO(formula);
        CHECK(project.error(uml(fmt::format("a -> b\na -> b : <latex>{}</latex>", formula)))
                  .location.line == 3);
    }
    CHECK(project.error("@startlatex\n\\nothing\n@endlatex").location.line == 2);
}

TEST_CASE("a preamble, an include path and variables reach every source, and its freshness") {
    const std::string config =
        "[plantuml]\npreamble = ['_site.iuml']\ninclude_path = ['first', 'second']\n"
        "[plantuml.define]\nRELEASE = '2.1'";
    const Sandbox box(Files{
        {"figrender.toml", config},
        {"_site.iuml", "footer ours"},
        {"first/.keep", ""},
        {"second/part.iuml", "a -> b : second"},
        {"figures/f.puml", "@startlatex\nx\n@endlatex"},
        {"figures/a.zh.puml",
         uml("!include part.iuml\n!ifdef RELEASE\na -> b : $RELEASE $figrender_lang\n!endif")}});
    box.build();
    for (const char* label : {"ours", "second", "2.1 zh"})
        CHECK(shows(box.read("docs/img/a.zh.svg"), label));
    CHECK(count_in(box.read("docs/img/f.svg"), "<path") == 2);

    for (const auto& [path, bytes] : Files{{"_site.iuml", "footer theirs"},
                                           {"first/part.iuml", "a -> b"},
                                           {"figrender.toml", replace_all(config, "2.1", "3")}}) {
        box.write(path, bytes);
        CHECK(box.figrender({"check"}).status == 1);
        box.build();
    }
    box.write("_site.iuml", "' fine\nnot a statement");
    CHECK_THAT(box.figrender().errors, Has("_site.iuml:2: error"));
    box.remove("_site.iuml");
    CHECK_THAT(box.figrender().errors, Has("figrender.toml:1: error: `preamble` names _site.iuml"));
}

TEST_CASE("a file with no language that should draw is never taken for a fragment") {
    const auto [text, says] = GENERATE(table<std::string, std::string>(
        {{"@StartUML\na -> b\n@EndUML", "lower case"},
         {"＠startuml\na -> b\n＠enduml", "ASCII @"},
         {"a -> b : hello", "nothing includes it"},
         {"version https://git-lfs.github.com/spec/v1\noid sha256:00\nsize 9\n", "Git LFS"}}));
    const Sandbox box(Files{
        {"figures/a.puml", text},
        {"figures/body.puml", "a -> b"},
        {"figures/theme.puml", "skinparam shadowing false\n!procedure $p()\na -> b\n!endprocedure"},
        {"figures/b.en.puml", uml("!include body.puml")}});
    const RunResult result = box.figrender();
    CHECK_THAT(result.errors, Has("figures/a.puml:1: error") && Has(says));
    CHECK_THAT(result.output, Has("3 rendered, 1 failed"));
    CHECK(box.figrender({"check"}).status == 1);
}

TEST_CASE("one figure's failure is not the next one's") {
    TestProject project(Files{{"figures/bad.iuml", "a -> b : \xB5\xEA"}});
    CHECK(project.error(uml("!include bad.iuml")).location.path == "figures/bad.iuml");
    CHECK(shows(project.svg(uml("a -> b : next")), "next"));
}
