#include "support/catch.hpp"
#include "support/sandbox.hpp"
#include "svg/geometry.hpp"
#include "svg/ids.hpp"
#include "svg/parse.hpp"

namespace figrender::test {

TEST_CASE("a file that is not one SVG says so") {
    const auto problem = [](const char* text) {
        return error_from([&] { svg::parse(text); }).message;
    };
    CHECK(problem("\n") == "there is no <svg> element");
    CHECK(problem("<html/>") == "the outermost element is not <svg>");
    CHECK(problem("<svg/><svg/>") == "there is more after </svg>");
}

TEST_CASE("transforms compose from the right") {
    const svg::Point point =
        svg::parse_transform("translate(10,5) rotate(90) scale(2)").value()({1, 0});
    CHECK(point.x == Approx(10));
    CHECK(point.y == Approx(7));
    CHECK_FALSE(svg::parse_transform("spin(3)"));
}

TEST_CASE("a length comes to user units") {
    const auto length = [](const char* text) { return svg::parse_length(text, 10, 200); };
    CHECK(length("0.5in") == 48);
    CHECK(length("2em") == 20);
    CHECK(length(" 25% ") == 50);
    CHECK_FALSE(length("2rem"));
}

TEST_CASE("a data URI holds Base64 or escaped text") {
    CHECK(svg::data_uri_bytes("data:text/plain;base64,aGk=") == "hi");
    CHECK(svg::data_uri_bytes("data:,%3Ca%3E 5%") == "<a> 5%");
}

TEST_CASE("an id that is referred to is named after its content") {
    svg::Node root = svg::parse("<svg><marker id='a'/><marker id='b'/><rect id='unused'/>"
                                "<path marker-start='url(#a)' marker-end='url(#b)'/></svg>");
    svg::derive_ids(root, svg::OtherIds::drop);
    const std::string reference = "url(#" + std::string(root.children[0].get("id")) + ')';
    CHECK(root.children[3].get("marker-start") == reference);
    CHECK(root.children[3].get("marker-end") == reference);
    CHECK_FALSE(root.children[1].has("id"));
    CHECK_FALSE(root.children[2].has("id"));
}

} // namespace figrender::test
