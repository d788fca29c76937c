#include "base/strings.hpp"
#include "support/catch.hpp"
#include "support/sandbox.hpp"
#include "svg/parse.hpp"

#include <set>

namespace figrender::test {
namespace {

std::string spec_titled(const std::string& title) {
    return "markup: true\nlayers: [{rows: [[a]]}]\nboxes:\n  a:\n    title: '" + title + "'\n";
}

TEST_CASE("only a spec with a formula needs Java, and none needs the jar") {
    const Sandbox project({{"figures/a.fig.yaml", spec_titled("x^{2}")}});
    const Environment no_java{{"JAVA_HOME", "/nowhere"}};
    CHECK(project.figrender({}, no_java).status == 0);
    CHECK(project.figrender({"doctor"}, no_java).status == 0);

    project.write("figures/a.fig.yaml", spec_titled("<latex>x^2</latex>"));
    const RunResult refused = project.figrender({}, no_java);
    CHECK(refused.status == 2);
    CHECK_THAT(refused.errors, Has("JAVA_HOME"));
    CHECK(project.figrender({"doctor"}, no_java).status == 2);

    project.build({}, {{"PLANTUML_JAR", "/nowhere.jar"}});
    CHECK_THAT(project.read("docs/img/a.svg"), Has(R"(aria-label="x^2" height=)"));
    CHECK(project.figrender({"verify"}).status == 0);
    CHECK(project.figrender({"check"}, no_java).status == 0);
}

TEST_CASE("a formula has the colour of its line in the dark") {
    const std::string fill = GENERATE("#1D4ED8", "#3B82F6", "#EDF2FB");
    const Sandbox project(
        {{"figrender.toml", "dark = \"file\"\ntext = \"system\"\n"},
         {"figures/a.fig.yaml", spec_titled(R"(a <latex>\frac{x}{\text{带宽}} \fbox{y}</latex>)") +
                                    "styles: {default: {fill: '" + fill + "'}}\n"}});
    project.build();
    const svg::Node picture = svg::parse(project.read("docs/img/a.dark.svg"));
    std::set<std::string> colours;
    svg::for_each_element(picture, [&](const svg::Node& element) {
        for (const char* paint : {"fill", "stroke"})
            if (is_one_of(element.name, {"text", "path"}) &&
                !is_one_of(element.get(paint), {"", "none"}))
                colours.emplace(element.get(paint));
    });
    CHECK(colours.size() == 1);
    CHECK_THAT(project.read("docs/img/a.dark.svg"), !Has("figrender-ink"));
}

TEST_CASE("diff tells a changed formula by its source") {
    const Sandbox project({{"figures/a.fig.yaml", spec_titled("<latex>a+b</latex>")}});
    project.build();
    project.git({"init"});
    project.git({"add", "."});
    project.git({"commit", "-m", "first"});
    project.write("figures/a.fig.yaml", spec_titled("<latex>a-b</latex>"));
    project.build();
    CHECK_THAT(project.figrender({"diff", "--out", project.outside() / "report"}).output,
               Has("a.svg: changed: 1 label reworded\n"));
}

TEST_CASE("a catalog translates a formula and a group, and a mistake there is at its entry") {
    const Sandbox project(
        {{"figures/a.fig.yaml", spec_titled(R"(<latex>\frac{n}{\text{rate}}</latex>)") +
                                    "    link: page/\ngroups: [{boxes: [a], label: Stage}]\n"}});
    project.build({"translate", "--to", "zh"});
    CHECK_THAT(project.read("figures/a.zh.po"), Has("text{rate}") && Has("Stage") && !Has("page/"));

    const auto translate_as = [&](const std::string& formula) {
        project.write("figures/a.zh.po", "msgid \"Stage\"\nmsgstr \"阶段\"\n\n"
                                         R"(msgid "<latex>\\frac{n}{\\text{rate}}</latex>")"
                                         "\nmsgstr \"<latex>" +
                                             formula + "</latex>\"\n");
        return project.figrender();
    };
    CHECK_THAT(translate_as(R"(\\frac{n}{\\text{速率}})").errors, !Has("warning") && !Has("error"));
    CHECK_THAT(project.read("docs/img/a.zh.svg"),
               Has("速率") && Has("阶段") && Has(R"(href="page/")"));
    CHECK_THAT(translate_as(R"(\\frak{n}{\\txet{速率}})").errors,
               Has("figures/a.zh.po:5") && Has("txet"));
}

} // namespace
} // namespace figrender::test
