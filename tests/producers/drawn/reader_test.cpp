#include "support/catch.hpp"
#include "support/reading.hpp"
#include "support/samples.hpp"

using namespace figrender;
using namespace figrender::test;

namespace {

std::string drawing(const std::string& content) {
    return R"(<svg xmlns="http://www.w3.org/2000/svg">)" + content + "</svg>";
}

std::string html_label(const std::string& content) {
    return R"(<foreignObject><div xmlns="http://www.w3.org/1999/xhtml">)" + content +
           "</div></foreignObject>";
}

Texts messages_in(const std::string& content) {
    return asked_for(read_as(".svg", drawing(content)));
}

} // namespace

TEST_CASE("the lines of an SVG text are one message") {
    CHECK(messages_in(R"(<style>a{}</style><text>42</text><text><tspan x="0">One</tspan>)"
                      R"(<tspan x="0" dy="1em">two</tspan></text>)") == Texts{"One\ntwo"});
}

TEST_CASE("a megabyte of picture hides no label") {
    const std::string data = repeated("QUJD", 250'000);
    CHECK(messages_in("<text>Before</text><image href='data:image/png;base64," + data + "'/><!--" +
                      data + "--><text>After</text>") == Texts{"Before", "After"});
}

TEST_CASE("text is found however XML writes it") {
    CHECK(messages_in("<text><![CDATA[a < b]]></text>") == Texts{"a < b"});
    CHECK(messages_in("<text data-x='a > b'>Plain</text>") == Texts{"Plain"});
    CHECK(messages_in("<s:text xmlns:s='http://www.w3.org/2000/svg'>Prefixed</s:text>") ==
          Texts{"Prefixed"});
    CHECK(messages_in("<text><title>A tip</title>Drawn</text>") == Texts{"A tip", "Drawn"});
    CHECK(messages_in("<!-- <text>Gone</text> -->").empty());
}

TEST_CASE("of a switch, only the branch that is drawn gives messages") {
    CHECK(messages_in("<switch>" + html_label("In full") + "<text>In f...</text></switch>") ==
          Texts{"In full"});
    CHECK(messages_in("<switch><foreignObject requiredExtensions='urn:an-editor'/>"
                      "<g><text>The drawing</text></g></switch>") == Texts{"The drawing"});
}

TEST_CASE("a drawing that is not well-formed is an error, and not a drawing without labels") {
    const Diagnostic error = error_from([] { messages_in("<text>One</text>\n<text>Two</g>"); });
    CHECK(error.location.path == "figures/a.en.svg");
    CHECK(error.location.line == 2);
}
