#include "dark/dark.hpp"
#include "support/catch.hpp"
#include "svg/parse.hpp"

namespace figrender::test {
namespace {

svg::Node darkened(const std::string& body, const dark::Overrides& overrides = {}) {
    svg::Node root = svg::parse("<svg viewBox='0 0 100 100'>" + body + "</svg>");
    dark::recolour(root, overrides);
    return root;
}

Rgba fill_of(const svg::Node& element) {
    return parse_css_colour(element.get("fill")).value();
}

} // namespace

TEST_CASE("white becomes the dark paper, black becomes light, and an override holds") {
    const svg::Node root = darkened("<rect fill='white'/><rect fill='black'/><rect fill='red'/>",
                                    {{0xFF0000, 0x123456}});
    CHECK(fill_of(root.children[0]).rgb() == 0x1E2129);
    CHECK(to_oklab(fill_of(root.children[1])).lightness > 0.9);
    CHECK(fill_of(root.children[2]).rgb() == 0x123456);
}

TEST_CASE("two colours never become one") {
    dark::Palette palette({});
    std::set<unsigned> greys;
    for (unsigned level = 0; level < 256; ++level)
        greys.insert(palette(Rgba::of(level * 0x010101)).rgb());
    CHECK(greys.size() == 256);
}

TEST_CASE("text can be read on a vivid fill, which stays light") {
    const svg::Node root = darkened("<rect x='10' y='10' width='60' height='30' fill='yellow'/>"
                                    "<text x='20' y='30' font-size='10' textLength='30'>a</text>");
    CHECK(to_oklab(fill_of(root.children[0])).lightness > 0.7);
    CHECK(contrast(fill_of(root.children[1]), fill_of(root.children[0])) >= 7);
}

TEST_CASE("a picture that is dark already is left as it is") {
    CHECK(darkened("<rect width='100' height='100' fill='#111'/>").children[0].get("fill") ==
          "#111");
    CHECK(darkened("<text y='30' font-size='10' textLength='30' fill='#EEE'>a</text>")
              .children[0]
              .get("fill") == "#EEE");
}

TEST_CASE("light lines on nothing, or an inverting filter, show that a picture is dark already") {
    const std::string node = "<rect x='10' y='30' width='30' height='30' fill='#1F2020'/><text "
                             "x='15' y='50' font-size='10' textLength='20' fill='#CCC'>a</text>";
    const auto is_left = [&](const std::string& before, const std::string& line) {
        const svg::Node root =
            darkened(before + "<path d='M40 45H90' fill='none' stroke='" + line + "'/>" + node);
        return root.children.at(root.children.size() - 2).get("fill") == "#1F2020";
    };
    CHECK(is_left("", "lightgrey"));
    CHECK_FALSE(is_left("", "black"));
    CHECK_FALSE(is_left("<rect width='100' height='100' fill='white'/>", "lightgrey"));
    CHECK(darkened("<g filter='invert(93%) hue-rotate(180deg)'><rect width='100' height='100' "
                   "fill='white'/></g>")
              .children[0]
              .children[0]
              .get("fill") == "white");
}

TEST_CASE("a blend that darkens comes to lighten") {
    CHECK(darkened("<rect width='9' height='9' style='mix-blend-mode:multiply'/>")
              .children.at(0)
              .get("style") == "mix-blend-mode:screen");
}

TEST_CASE("white text on nothing stays light, whatever else is there") {
    const auto line = [](const std::string& y, const std::string& fill) {
        return "<text y='" + y + "' font-size='10' textLength='30' fill='" + fill + "'>a</text>";
    };
    for (const char* other : {"#DF691A", "black"})
        CHECK(contrast(fill_of(darkened(line("20", "white") + line("50", other)).children[0]),
                       Rgba::of(0x1E2129)) > 4.5);
}

} // namespace figrender::test
