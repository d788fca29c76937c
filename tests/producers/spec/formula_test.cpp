#include "producers/spec/fixtures.hpp"
#include "producers/spec/reading/texts.hpp"
#include "shapes/paintwork.hpp"
#include "support/catch.hpp"
#include "support/sandbox.hpp"

namespace figrender::spec::fixtures {
namespace {

const std::string marked_up_box = "markup: true\nlayers: [{rows: [[a]]}]\n";

std::vector<TextLine> title_set_from(const std::string& text, const std::string& more = "") {
    return figure_of(marked_up_box + more + "boxes: {a: {title: '" + text + "'}}")
        .scenes[0]
        .boxes[0]
        .text;
}

TEST_CASE("a formula stands on the baseline of its line, between its words") {
    const std::string yaml = marked_up_box + "boxes: {a: {title: 'if <latex>x</latex> then'}}";
    const std::vector<TextLine> pieces = figure_of(yaml).scenes[0].boxes[0].text;
    REQUIRE(pieces.size() == 3);
    const svg::Node picture = render(request(yaml), typesetting()).value.drawings[0].picture;
    const auto paintwork = shapes::paintwork_of(picture);
    const auto letter =
        std::ranges::find(paintwork, "path", [](const auto& each) { return each.node->name; });
    REQUIRE(letter != paintwork.end());
    CHECK(std::abs(letter->bounds.bottom() - pieces[0].baseline) < 0.5);
    CHECK(letter->bounds.x > pieces[0].bounds.high[x_axis] + 2);
    CHECK(letter->bounds.right() < pieces[2].bounds.low[x_axis] - 2);
    CHECK(letter->fill == paintwork.back().fill);
}

TEST_CASE("a line grows for a tall formula, and never breaks inside one") {
    const auto lines =
        title_set_from(R"(one <latex>\frac{a + b + c}{\sum_i d_i}</latex> two)", "width: 100\n");
    REQUIRE(lines.size() == 3);
    CHECK(lines[1].text == R"(\frac{a + b + c}{\sum_i d_i})");
    CHECK(lines[1].bounds.size(y_axis) > 30);
    CHECK(lines[0].bounds.high[y_axis] <= lines[1].bounds.low[y_axis]);
    CHECK(lines[1].bounds.high[y_axis] <= lines[2].bounds.low[y_axis]);
}

TEST_CASE("scripts nest, and two on one base stand one above the other at any depth") {
    const auto width = [](const std::string& text) {
        return title_set_from(text)[0].bounds.size(x_axis);
    };
    CHECK(width("e^{x_{long}^{2}}y") == width("e^{x_{long}}y"));
    CHECK(width("e^{x_{long}}_{2}y") == width("e^{x_{long}}y"));
    CHECK(width("e^{x_{long}}y") < width("e^{xlong}y"));
    CHECK(title_set_from("x_{a_{b}}")[0].bounds.size(y_axis) >
          title_set_from("x_{a}")[0].bounds.size(y_axis));
}

TEST_CASE("a formula in a mark knows its cell, and may use a command of an earlier one") {
    const Panel panel = figure_of(marked_up_box + R"(
title: '<latex>\newcommand{\lane}[1]{t_#1}\lane{k}</latex>'
boxes: {a: {title: '', grid: {rows: 1, columns: 2}, marks: [{at: 0, text: '<latex>\lane{column}</latex>'}]}})")
                            .scenes[0]
                            .boxes[0];
    REQUIRE(panel.text.size() == 2);
    CHECK(panel.text[1].text == R"(\lane{1})");
}

TEST_CASE("a mistake in a formula has its line and column") {
    const auto [text, place, message] = GENERATE(table<std::string, std::string, std::string>({
        {R"(title: 中 <latex>x</latex> and <latex>\nope</latex>)", "3:31", "'nope'"},
        {"title: >\n  first `<latex>`\n  then <latex>{x</latex>", "5:8", "braces"},
        {R"(title: {en: ok, zh: "\"<latex>x^</latex>"})", "3:24", "ends in ^"},
        {R"(title: "<latex>a \times b \neq c</latex>")", "3:8", "read as an escape"},
        {R"(title: a <latex>\\frac{a}{b}</latex>)", "3:10", "is a line break"},
        {"title: a <latex>50% x</latex>", "3:10", "would hide"},
        {"title: a <latex> </latex>", "3:10", "is empty"},
        {R"(title: a <latex>\hspace{40000cm}x</latex>)", "3:10", "500 em"},
        {"title: a <latex>x", "3:10", "not closed"},
        {"title: a <latex>\\text{\U0010FFFD}</latex>", "3:10", "U+10FFFD"},
        {R"(title: <latex>\includegraphics{/etc/passwd}</latex>)", "3:8", "includegraphics"},
    }));
    const std::string yaml = marked_up_box + text;
    const Diagnostic error = test::error_from([&] { render(request(yaml), typesetting()); });
    CHECK(to_string(error.location) == "figures/a.fig:" + place);
    CHECK_THAT(error.message, Has(message));
    CHECK_FALSE(error.hint.empty());
}

TEST_CASE("the number of a cell is one argument in a formula, and plain text outside it") {
    const Phrase phrase{.text = R"(\tmp{column} <latex>\frac{1}{column}</latex>)",
                        .has_markup = true};
    CHECK(at_cell(phrase, {12, 0}).text == R"(\tmp12 <latex>\frac{1}{12}</latex>)");
}

TEST_CASE("a title that only defines commands is no title") {
    const Scene scene =
        figure_of(marked_up_box + R"(title: '<latex>\newcommand{\R}{x}</latex>')").scenes[0];
    CHECK(scene.name.empty());
    CHECK(scene.size == figure_of(marked_up_box).scenes[0].size);
}

TEST_CASE("a starred operator has no star") {
    const auto size = [](const std::string& formula) {
        return title_set_from("<latex>" + formula + "</latex>")[0].bounds;
    };
    CHECK(size(R"(\operatorname*{arg\,max}_x)") == size(R"(\argmax_x)"));
}

TEST_CASE("a formula in a figure with no markup gets a warning") {
    const Diagnostics warnings =
        render(request("layers: [{rows: [[a]]}]\ntitle: <latex>x</latex>"), typesetting())
            .diagnostics;
    REQUIRE(warnings.size() == 1);
    CHECK_THAT(warnings[0].hint, Has("markup: true"));
}

TEST_CASE("only the words in a formula are prose") {
    CHECK(prose_of({.text = R"(a <latex>\frac{x}{\text{rate}}</latex>)", .has_markup = true}) ==
          "a \uFFFCrate\uFFFC");
}

} // namespace
} // namespace figrender::spec::fixtures
