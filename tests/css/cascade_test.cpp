#include "css/cascade.hpp"
#include "support/catch.hpp"
#include "svg/parse.hpp"

namespace figrender::test {
namespace {

svg::Node styled(const std::string& rules, const std::string& body) {
    svg::Node root = svg::parse("<svg><style>" + rules + "</style>" + body + "</svg>");
    svg::Findings findings;
    css::apply_styles(root, findings);
    CHECK(findings.all().empty());
    return root;
}

} // namespace

TEST_CASE("the strongest declaration becomes the attribute") {
    const auto [rules, fill] = GENERATE(table<std::string, std::string>({
        {"circle{fill:red}", "grey"},
        {"rect{fill:blue} rect{fill:red}", "red"},
        {"#a{fill:red} rect.b{fill:blue}", "red"},
        {"rect{fill:red!important} #a{fill:blue}", "red"},
        {":where(#a){fill:blue} rect{fill:red}", "red"},
        {"svg{--ink:red} rect{fill:var(--ink,blue)}", "red"},
        {"svg{color-scheme:dark} rect{fill:light-dark(blue,red)}", "red"},
        {"@media screen{rect{fill:red}} @media print{rect{fill:blue}}", "red"},
    }));
    CAPTURE(rules);
    CHECK(styled(rules, "<rect id='a' class='b' fill='grey'/>").children.at(0).get("fill") == fill);
}

TEST_CASE("a selector picks its elements") {
    const auto [selector, picked] = GENERATE(table<std::string, std::string>({
        {"g > *", "abcd"},
        {"circle + rect", "c"},
        {"circle ~ rect", "cd"},
        {"g :nth-child(2n+1)", "ac"},
        {"rect:last-of-type", "d"},
        {"g :only-of-type", "b"},
        {"rect:not(#a, [id^=d])", "c"},
    }));
    const svg::Node root =
        styled(selector + "{fill:red}",
               "<g><rect id='a'/><circle id='b'/><rect id='c'/><rect id='d'/></g>");
    std::string filled;
    for (const svg::Node& shape : root.children.at(0).children)
        if (shape.has("fill"))
            filled += shape.get("id");
    CAPTURE(selector);
    CHECK(filled == picked);
}

TEST_CASE("the font shorthand sets its parts and resets the others") {
    const svg::Node text =
        styled("", "<text font-style='italic' style='font:bold 12px/2 A B,serif'/>").children.at(0);
    CHECK(text.get("font-weight") == "bold");
    CHECK(text.get("font-size") == "12px");
    CHECK(text.get("line-height") == "2");
    CHECK(text.get("font-family") == "A B,serif");
    CHECK(text.get("font-style") == "normal");
}

} // namespace figrender::test
