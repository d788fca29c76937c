#include "base/strings.hpp"
#include "support/catch.hpp"
#include "support/samples.hpp"
#include "support/sandbox.hpp"
#include "svg/parse.hpp"
#include "svg/write.hpp"
#include "typeset/typesetting.hpp"

#include <random>

namespace figrender::test {
namespace {

std::vector<svg::Node> elements(const std::string& document, std::string_view name) {
    std::vector<svg::Node> found;
    const svg::Node root = svg::parse(document);
    svg::for_each_element(root, [&](const svg::Node& element) {
        if (element.name == name)
            found.push_back(element);
    });
    return found;
}

} // namespace

TEST_CASE("what cannot be outlined faithfully is refused, naming the element and its line") {
    const auto [body, message] = GENERATE(table<std::string, std::string>({
        {"<text>\n<textPath href='#p'>a</textPath></text>", "<textPath> inside <text>"},
        {"\n<flowRoot><flowPara>a</flowPara></flowRoot>", "<flowRoot> is flowed text"},
        {"\n<text rotate='10 20'>ab</text>", "<text> rotates single characters"},
        {"\n<text style='text-transform:uppercase'>a</text>", "<text> has text-transform"},
        {"\n<text style='font:small-caps 9px serif'>a</text>", "<text> has font-variant"},
        {"\n<text style='font-size:calc(1em + 2px)'>a</text>", "<text> has font-size"},
        {"\n<text style='transform-box:fill-box'>a</text>", "<text> is transformed about"},
        {"\n<text x='left'>a</text>", "<text> has x=\"left\""},
        {"\n<text dominant-baseline='top'>a</text>", "<text> has the baseline \"top\""},
        {"\n<text textLength='9'>a<tspan x='0'>b</tspan></text>", "<text> has one textLength"},
        {"\n<text direction='rtl'>a<tspan fill='red'>b</tspan></text>", "<text> changes style"},
        {"\n<image href='logo.png'/>", "<image> refers to \"logo.png\""},
        {"\n<use xlink:href='other.svg#a'/>", "<use> refers to \"other.svg#a\""},
        {"\n<rect style='fill:url(other.svg#a)'/>", "<rect> refers to \"other.svg#a\""},
        {"\n<image href='data:image/svg+xml,%3Csvg%3E%3Cuse href=%22a%22/%3E%3C/svg%3E'/>",
         "<image> embeds an SVG in which <use>"},
        {"<foreignObject width='9' height='9'>\n<table "
         "xmlns='http://www.w3.org/1999/xhtml'/></foreignObject>",
         "<table> in a label"},
        {"<foreignObject width='9' height='9'>\n<p style='float:left'>a</p></foreignObject>",
         "<p> in a label has float"},
        {"<style>\n@media (max-width:9px){svg{fill:red}}</style>", "<style> has @media"},
        {"<style>\ng:has(text){fill:red}</style>", "<style> has a selector"},
        {"<style>\n@font-face{font-family:A;src:url(data:font/ttf;base64,AAEAAAAL)}</style>",
         "font 'A' is damaged"},
        {"<style>\n@import 'a.css';</style>", "the style sheet 'a.css' is outside"},
        {"\n<g id='a'><text>a</text><use href='#a'/></g>", "repeats text without end"},
        {'\n' + repeated("<g>", 300) + repeated("</g>", 300), "<g> is nested more than 200"},
        {"\n<rect x='1' x='2'/>", "<rect> has the attribute x twice"},
        {"\n<text>a&nbsp;b</text>", "does not start an entity"},
        {"\n<text>a</tspan>", "not well-formed XML"},
        {"<text>a\n<tspan>\U0010FFFD</tspan></text>", "no font has the character U+10FFFD"},
    }));
    const std::string source = picture(body);
    const Diagnostic error = error_from([&] { typeset(source); });
    CAPTURE(body);
    CHECK_THAT(error.message, Has(message));
    CHECK(error.location.line == 3);
    CHECK_FALSE(error.hint.empty());
}

TEST_CASE("a percentage needs a picture with a size") {
    CHECK_THAT(error_from([] { typeset("<svg width='100%'><text x='50%'>a</text></svg>"); }).hint,
               Has("viewBox"));
}

TEST_CASE("an unsupported setting that reaches no text does no harm") {
    CHECK_NOTHROW(typeset(picture("<g font-variant='small-caps'><rect/>"
                                  "<text y='20' font-variant='normal'>a</text></g>")));
}

TEST_CASE("text whose ink leaves the viewBox gets a warning") {
    const auto [body, warns] = GENERATE(table<std::string, bool>({
        {"<text x='300' y='50'>Label</text>", true},
        {"<text x='10' y='5'>Label</text>", true},
        {"<text x='10' y='50' text-anchor='end'>Label</text>", true},
        {"<g transform='translate(0 190) rotate(90)'><text y='-20'>Label</text></g>", true},
        {"<text x='10' y='13'>Label</text>", false},
        {"<text x='320' y='199' text-anchor='end'>Label</text>", false},
        {"<defs><text>Label</text></defs>", false},
    }));
    CAPTURE(body);
    const Diagnostics warnings = typeset(picture(body)).warnings;
    REQUIRE(warnings.size() == (warns ? 1 : 0));
    for (const Diagnostic& warning : warnings) {
        CHECK(warning.severity == Severity::warning);
        CHECK(warning.location.line == 2);
        CHECK_THAT(warning.message, Has("\"Label\" leaves the viewBox"));
    }
}

TEST_CASE("a font outside the set gets one note") {
    const Diagnostics notes =
        typeset(picture("<g font-family='Arial'><text y='20'>a</text><text y='40'>b</text></g>"))
            .warnings;
    REQUIRE(notes.size() == 1);
    CHECK(notes[0].severity == Severity::note);
    CHECK_THAT(notes[0].message, Has("'Arial'"));
}

TEST_CASE("the two text modes") {
    const std::string source = picture("<text x='10' y='30'>中中 &lt;a&gt;</text>");

    SECTION("outline defines each glyph once, over invisible text") {
        const std::string out = typeset(source, {.language = "zh"}).svg;
        CHECK(elements(out, "path").size() == 4);
        CHECK(elements(out, "use").size() == 5);
        const auto texts = elements(out, "text");
        REQUIRE(texts.size() == 1);
        CHECK(svg::text_of(texts[0]) == "中中 <a>");
        CHECK(texts[0].get("fill-opacity") == "0");
        CHECK(svg::parse(out).get("xml:lang") == "zh");
    }
    SECTION("system keeps text, with the language's fonts and the measured width") {
        const std::string out = typeset(source, {.language = "zh", .mode = TextMode::system}).svg;
        CHECK(elements(out, "path").empty());
        const auto texts = elements(out, "text");
        REQUIRE(texts.size() == 1);
        CHECK(texts[0].get("font-family") ==
              "'Noto Sans','Noto Sans SC','PingFang SC','Microsoft YaHei',sans-serif");
        CHECK(texts[0].get("textLength") ==
              elements(typeset(source, {.language = "zh"}).svg, "text").at(0).get("textLength"));
    }
}

TEST_CASE("the language picks the Han forms") {
    const auto outline = [](const std::string& language) {
        const auto out = typeset(picture("<text y='30'>骨</text>"), {.language = language}).svg;
        return std::string(elements(out, "path").at(0).get("d"));
    };
    CHECK(outline("zh") != outline("ja"));
    CHECK(outline("zh") == outline("en"));
}

TEST_CASE("a decoration spans its text, in the paint of the element that asks for it") {
    const auto [line, start] = GENERATE(table<std::string, std::string>(
        {{"underline", "M10 103.08"}, {"line-through", "M10 90.76"}, {"overline", "M10 70.04"}}));
    const std::string out =
        typeset(picture("<text x='10' y='100' font-size='28' fill='red' text-decoration='" + line +
                        "'><tspan fill='blue'>中文</tspan></text>"))
            .svg;
    const svg::Node bar = elements(out, "path").back();
    CHECK(bar.get("d") == start + "h56v2h-56z");
    CHECK(bar.get("fill") == "red");
}

TEST_CASE("the canonical form") {
    const std::string plain = picture("<linearGradient id='a'/><rect x='1' y='2' fill='url(#a)'/>"
                                      "<text x='10' y='30' font-weight='bold'>Hi</text>");

    SECTION("does not depend on how the source is spelt") {
        CHECK(typeset(picture("<!-- 2026 --><metadata>x</metadata>\n"
                              "<style>.unused{fill:red}</style><linearGradient id='seed42'/>\n"
                              "<rect style='fill: url(#seed42)' y='2.0' x=\"1.00\"></rect>"
                              "<text y='3e1' x='10px' style='font-weight:700'> Hi </text>"))
                  .svg == typeset(plain).svg);
    }
    SECTION("has the comment on line 2, one element a line and a final newline") {
        const std::string out = typeset(plain, {}, "from a--b.svg").svg;
        CHECK(line_of(out, 2) == "<!-- from a%2D%2Db.svg -->");
        CHECK(out.ends_with("</svg>\n"));
        for (const std::string_view line : words(out, "\n"))
            CHECK(line.find('<', 1) == line.find("</", 1));
    }
    SECTION("survives being read and written again") {
        const std::string out = typeset(plain).svg;
        CHECK(svg::write_document(svg::parse(out)) == out);
    }
    SECTION("gives different definitions different ids, even in different figures") {
        const auto id = [](const std::string& colour) {
            const std::string source =
                picture("<marker id='m' fill='" + colour + "'/><path marker-end='url(#m)'/>");
            return std::string(elements(typeset(source).svg, "marker").at(0).get("id"));
        };
        CHECK(id("red") != id("blue"));
    }
}

TEST_CASE("a damaged SVG is either refused at a line or typeset to well-formed SVG") {
    std::mt19937 random(4);
    for (const char* folder_name : {"tests/typeset/features", "tests/typeset/writers"}) {
        const fs::path folder = source_folder() / folder_name;
        for (const std::string& name : list_files(folder)) {
            const std::string original = read_file(folder / name).value();
            for (int round = 0; round < 40; ++round) {
                std::string damaged = original;
                const std::string piece = original.substr(random() % original.size(), random() % 4);
                damaged.replace(random() % original.size(), random() % 6, piece);
                CAPTURE(damaged);
                std::string out;
                try {
                    out = typeset(damaged).svg;
                } catch (const InputError& error) {
                    CHECK(error.diagnostic().location.line > 0);
                    continue;
                }
                CHECK_NOTHROW(svg::parse(out));
            }
        }
    }
}

} // namespace figrender::test
