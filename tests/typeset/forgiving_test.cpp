// What drawing tools write, and browsers take without complaint.

#include "base/strings.hpp"
#include "support/catch.hpp"
#include "support/samples.hpp"
#include "svg/geometry.hpp"
#include "typeset/typesetting.hpp"

namespace figrender::test {

TEST_CASE("a style sheet on the web is left out with a note, and a local one is refused") {
    const auto with_sheet = [](const std::string& href) {
        return "\n<?xml-stylesheet type='text/css' href='" + href + "'?>" +
               picture("<text y='20'>a</text>");
    };
    const Diagnostics notes = typeset(with_sheet("https://a.example/all.css")).warnings;
    REQUIRE(notes.size() == 1);
    CHECK_THAT(notes[0].message, Has("style sheet on the web"));
    const Diagnostic error = error_from([&] { typeset(with_sheet("all.css")); });
    CHECK(error.location.line == 2);
    CHECK_THAT(error.message, Has("all.css"));
}

TEST_CASE("rem follows the root, and a property that no browser knows does nothing") {
    const std::string expected = typeset(picture("<text y='40' font-size='24'>a</text>")).svg;
    CHECK(typeset(picture("<text y='2.5rem' style='font-size:1.5rem' text-height='14' "
                          "font-colour='red'>a</text>"))
              .svg == expected);
    CHECK_THAT(
        typeset(picture("<style>svg{font-size:10px}</style><rect width='3rem' class='3rem'/>")).svg,
        Has("width=\"30px\"") && Has("class=\"3rem\""));
}

TEST_CASE("colours are plain sRGB in the output, and one that is none gives way") {
    const Typeset set = typeset(
        picture("<style>g{color:oklch(0.452 0.313 264.05)}path{stroke:color-mix(in "
                "srgb,currentColor,#000)}</style>"
                "<g><path fill='red' style='fill:undefined'/></g><g color='red' fill='color-mix(in "
                "srgb,currentColor,#000)'><circle color='lime'/></g><rect fill='rgb(calc(1) 0 "
                "0)'><set fill='freeze'/></rect>"));
    CHECK_THAT(set.svg, Has("<path fill=\"red\" stroke=\"#000080\"") && Has("fill=\"freeze\"") &&
                            Has("color=\"lime\" fill=\"#008000\""));
    CHECK_THAT(typeset(picture("<g fill='var(--ink, currentColor)'><rect/></g>")).svg,
               Has("<rect/>"));
    CHECK_THAT(set.warnings.at(0).message, Has("cannot work out the colour"));
}

TEST_CASE("an error that repeats is said once, with its other lines") {
    try {
        typeset(picture(repeated("<text y='20' style='text-shadow:1px 1px'>a</text>\n", 9)));
        FAIL("it was drawn");
    } catch (const InputError& error) {
        CHECK(error.diagnostics().size() == 1);
        CHECK_THAT(error.diagnostic().hint, Has("also on lines 3, 4, 5, 6, 7 and 3 more"));
    }
}

TEST_CASE("a picture with no size gets that of its content") {
    const auto box_for = [](const std::string& body) {
        return std::string(
            svg::parse(typeset("<svg width='100%'>" + body + "</svg>").svg).get("viewBox"));
    };
    const std::string box = "<rect id='a' width='40' height='20' transform='translate(100 50)'/>";
    CHECK(box_for(box) == "92 42 56 36");
    CHECK_THAT(typeset("<svg height='72'>" + box + "</svg>").svg,
               Has("height=\"72\"") && Has("width=\"112\""));
    CHECK(box_for("<g style='transform:scale(2)'>" + box + "</g>") == "192 92 96 56");
    CHECK(box_for(box + "<use href='#a' x='100'/>") == "92 42 156 36");
    CHECK(box_for("<rect width='100%' height='100%'/>" + box) == "0 0 148 78");
}

TEST_CASE("an SVG font gets a warning that says how to export without it") {
    const Diagnostics warnings =
        typeset(
            picture(
                "<font><font-face font-family='cmsy10'/><glyph unicode='x' d='M0 0H9V9z'/></font>"))
            .warnings;
    CHECK(warnings.at(0).severity == Severity::warning);
    CHECK_THAT(warnings.at(0).hint, Has("--no-fonts"));
}

TEST_CASE("an entity may use another, but not itself, nor without end") {
    const auto text_with = [](const std::string& entities) {
        return svg::text_of(
            svg::parse("<!DOCTYPE svg [" + entities + "]><svg><text>&a;</text></svg>"));
    };
    CHECK(text_with("<!ENTITY a '&co; &amp; Pay'><!ENTITY co 'Acme&#33;'>") == "Acme! & Pay");
    std::string doubling = "<!ENTITY a '&e0;'><!ENTITY e36 '" + std::string(4000, 'x') + "'>";
    for (int i = 0; i < 36; ++i)
        doubling += "<!ENTITY e" + std::to_string(i) + " '" +
                    repeated("&e" + std::to_string(i + 1) + ';', 2) + "'>";
    for (const std::string entities : {"<!ENTITY a '&a;'>", "<!ENTITY a '&b;'>", doubling.c_str()})
        CHECK_THAT(error_from([&] { text_with(entities); }).message, Has("this entity"));
}

} // namespace figrender::test
