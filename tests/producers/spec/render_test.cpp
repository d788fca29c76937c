#include "base/strings.hpp"
#include "producers/spec/fixtures.hpp"
#include "support/catch.hpp"
#include "support/sandbox.hpp"
#include "svg/write.hpp"
#include "text/shaper.hpp"

#include <cmath>
#include <set>

namespace figrender::spec::fixtures {
namespace {

Result<Product> rendered(std::string_view text, Syntax syntax = Syntax::yaml) {
    return render(request(text, syntax), typesetting());
}

TEST_CASE("a spec gives one accessible drawing for each language") {
    const Result<Product> product = rendered(R"(
title: {en: "Q&A <1>", zh: 问答}
description: {en: Two boxes., zh: 两个框。}
layers: [{rows: [[a, b]]}]
edges: [{from: a, to: b, label: "</text>", dashed: true}])");
    REQUIRE(product.value.drawings.size() == 2);
    CHECK(product.diagnostics.empty());
    const Drawing& english = product.value.drawings[0];
    CHECK(english.language == "en");
    CHECK_THAT(svg::write(english.picture), Has(R"(data-entity-1="a" data-entity-2="b")"));
    CHECK_THAT(svg::write(english.picture),
               Has("<title>Q&amp;A &lt;1&gt;</title>\n<desc>Two boxes.</desc>"));
    CHECK_THAT(svg::write(english.picture), Has(">&lt;/text&gt;</text>"));
    CHECK_THAT(svg::write(english.picture), Has("stroke-dasharray"));
    CHECK(product.value.drawings[1].language == "zh");
    CHECK_THAT(svg::write(product.value.drawings[1].picture),
               Has(">问答</text>") && !Has("Q&amp;A"));
}

TEST_CASE("an edge is painted up to its arrowheads") {
    const auto painted = [](const std::string& arrow) {
        return svg::write(
            rendered("layers: [{rows: [[a, b]]}]\nedges: [{from: a, to: b, arrow: " + arrow + "}]")
                .value.drawings[0]
                .picture);
    };
    const std::string at_end = "M138 32L129 28L129 36Z";
    const std::string at_start = "M98 32L107 28L107 36Z";
    CHECK_THAT(painted("to"), Has("M98 32L130 32\"") && Has(at_end) && !Has(at_start));
    CHECK_THAT(painted("both"), Has("M106 32L130 32\"") && Has(at_end) && Has(at_start));
    CHECK_THAT(painted("none"), Has("M98 32L138 32\"") && !Has(at_end));
}

TEST_CASE("YAML and JSON give the same bytes") {
    const Result<Product> yaml = rendered("layers: [{rows: [[a, ~, 2]]}]\nedges: [a -> 2]\n"
                                          "boxes: {a: {title: 😀, cells: [[1.50, true, ~]]}}");
    const Result<Product> json =
        rendered(R"({"layers": [{"rows": [["a", null, 2]]}], "edges": ["a -> 2"],
        "boxes": {"a": {"title": "\ud83d\ude00", "cells": [[1.50, true, null]]}}})",
                 Syntax::json);
    CHECK(svg::write(yaml.value.drawings[0].picture) == svg::write(json.value.drawings[0].picture));
    CHECK(syntax_of("figures/a.FIG.JSON") == Syntax::json);
    CHECK(syntax_of("figures/a.json.fig.yaml") == Syntax::yaml);
}

TEST_CASE("a generator's run draws only its own language, as the project spells it") {
    const Result<Product> product =
        render({R"({"title": {"zh-cn": "流程"}, "layers": [{"rows": [["a"]]}]})",
                "generator:a",
                Syntax::json,
                {"en", "zh_CN"},
                {"zh_CN"}},
               typesetting());
    REQUIRE(product.value.drawings.size() == 1);
    CHECK(product.value.drawings[0].language == "zh_CN");
    CHECK_THAT(svg::write(product.value.drawings[0].picture), Has(">流程</text>"));
}

TEST_CASE("a text that lacks a language is drawn in another, with a warning") {
    const std::string title = GENERATE("{en: Flow}", "{en: Flow, zh: }");
    const Result<Product> product = rendered("layers: [{rows: [[a]]}]\ntitle: " + title);
    REQUIRE(product.diagnostics.size() == 1);
    CHECK(product.diagnostics[0].location.line == 2);
    CHECK_THAT(product.diagnostics[0].message, Has("no 'zh' translation"));
    CHECK_THAT(svg::write(product.value.drawings[1].picture), Has(">Flow</text>"));
}

TEST_CASE("a scene's text is as wide as the shaper makes it") {
    const std::string font = GENERATE("sans-serif", "monospace");
    const Figure figure =
        figure_of("font: " + font + '\n' + random_spec(3, RandomShape{3, 2, 2, 0}));
    for (std::size_t language = 0; language < 2; ++language) {
        const Scene& scene = figure.scenes[language];
        CHECK(scene.font_family == font);
        for (const Panel& box : scene.boxes) {
            for (const TextLine& line : box.text) {
                const TextStyle style{font, 1.0 * line.font.size, line.font.weight, false,
                                      figure.spec.languages[language]};
                CHECK(line.bounds.size(x_axis) ==
                      std::ceil(shape(fonts(), line.text, style).width));
            }
        }
    }
}

TEST_CASE("a character that no font has is an error at its text") {
    const Diagnostic error = test::error_from(
        [] { rendered("layers: [{rows: [[a]]}]\ntitle: {en: ok, zh: \"好\\U0010FFFD\"}"); });
    CHECK(error.location == Location{"figures/a.fig", 2, 21});
    CHECK_THAT(error.message, Has("U+10FFFD"));
    CHECK_THAT(error.source_line, Has("title:"));
}

TEST_CASE("a figure that cannot keep to its width is scaled down, with a warning") {
    const Result<Product> product =
        rendered("layers: [{rows: [[a]]}]\nwidth: 150\n"
                 "boxes: {a: {title: {en: one_long_unbreakable_name, zh: 短}}}");
    REQUIRE(product.diagnostics.size() == 1);
    CHECK(product.diagnostics[0].severity == Severity::warning);
    CHECK(product.diagnostics[0].location == Location{"figures/a.fig", 2, 8});
    CHECK_THAT(product.diagnostics[0].message, Has("'en'"));
    CHECK_THAT(svg::write(product.value.drawings[0].picture), Has(R"( width="150">)"));
}

TEST_CASE("the dashes of neighbouring empty cells coincide") {
    const Result<Product> product =
        rendered("layers: [{rows: [[a]]}]\nboxes: {a: {cells: [[~, ~], [~, ~]]}}");
    std::multiset<std::string> sides;
    svg::for_each_element(product.value.drawings.at(0).picture, [&](const svg::Node& element) {
        if (element.has("stroke-dasharray"))
            for (const std::string_view side : words(element.get("d"), "M"))
                sides.emplace(side);
    });
    CHECK(sides.size() == 16);
    CHECK(std::set(sides.begin(), sides.end()).size() == 12);
}

} // namespace
} // namespace figrender::spec::fixtures
