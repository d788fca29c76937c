#include "base/strings.hpp"
#include "raster/draw.hpp"
#include "support/browser.hpp"
#include "support/catch.hpp"
#include "support/pixels.hpp"
#include "support/sandbox.hpp"
#include "svg/write.hpp"
#include "text/font_set.hpp"
#include "typeset/typeset.hpp"
#include "typeset/typesetting.hpp"

namespace figrender::test {
namespace {

constexpr Colour red{255, 0, 0, 255};

const FontSet& fonts() {
    static const FontSet set;
    return set;
}

std::string document(const std::string& attributes, const std::string& body = {}) {
    return "<svg xmlns='http://www.w3.org/2000/svg' " + attributes + '>' + body + "</svg>";
}

raster::Picture outlined(const std::string& svg) {
    return raster::outline_picture(svg, fonts());
}

Pixels drawn(const std::string& svg, double scale = 1) {
    return decode_png(raster::to_png(outlined(svg), scale));
}

/// The first page as poppler draws it, on white.
Pixels printed(const std::string& pdf, int dots_per_inch) {
    return decode_png(
        run({{"pdftoppm", "-png", "-r", std::to_string(dots_per_inch)}}, {.input = pdf}).output);
}

} // namespace

TEST_CASE("a PNG has the size a browser gives the picture, rounded up") {
    const auto [attributes, scale, width, height] = GENERATE(table<std::string, double, int, int>({
        {"width='100' height='50'", 2, 200, 100},
        {"width='100' height='50'", 1.1, 110, 55},
        {"width='100.2' height='50.4'", 1, 101, 51},
        {"width='1in' height='36pt' viewBox='0 0 2 1'", 1, 96, 48},
        {"viewBox='-20 -20 80 40'", 1, 80, 40},
        {"width='100%' height='100%' viewBox='0 0 80 40'", 1, 80, 40},
        {"height='20' viewBox='0 0 80 40'", 1, 40, 20},
        {"width='10' height='10'", 0.01, 1, 1},
    }));
    CAPTURE(attributes, scale);
    const Pixels pixels = drawn(document(attributes), scale);
    CHECK(pixels.width == width);
    CHECK(pixels.height == height);
}

TEST_CASE("nothing is cropped") {
    const std::string framed =
        document("x='7' width='30.5' height='20.5' viewBox='-10 -10 61 41'",
                 "<rect x='-9' y='-9' width='59' height='39' fill='none' stroke='red' "
                 "stroke-width='2'/>");
    const Pixels png = drawn(framed, 2);
    CHECK(png.at(0, 0) == red);
    CHECK(png.at(60, 40) == red);
    CHECK(png.at(58, 38)[3] == 0);

    const Pixels pdf = printed(raster::to_pdf(outlined(framed), 4), 96);
    CHECK(pdf.width == 122);
    CHECK(pdf.at(0, 1) == red);
    CHECK(pdf.at(121, 80) == red);
}

TEST_CASE("the root's background is painted, and without one the PNG is transparent") {
    CHECK(drawn(document("viewBox='0 0 9.5 9.5' style='background:#F00'")).at(9, 9) == red);
    CHECK(drawn(document("viewBox='0 0 9 9'")).at(4, 4)[3] == 0);
    CHECK(drawn(document("viewBox='0 0 9 9' style='background:red fixed'")).at(4, 4) == red);
}

TEST_CASE("both text modes and untouched text come out as the same outlines") {
    const std::string source =
        document("width='200' height='40' xml:lang='zh' font-family='sans-serif'",
                 "<text x='5' y='25'>Call “骨” ✅</text>");
    const Pixels expected = drawn(source, 2);
    CHECK(worst_difference(expected, drawn(document("width='200' height='40'"), 2)) > 200);
    for (const TextMode mode : {TextMode::outline, TextMode::system}) {
        const std::string output = test::typeset(source, {.mode = mode}).svg;
        CHECK_THAT(svg::write(outlined(output).root), !Has("<text"));
        CHECK(worst_difference(drawn(output, 2), expected) <= 2);
    }
}

TEST_CASE("PNG and PDF show what Chromium shows") {
    const std::string source = document(
        "width='240' height='120' style='background:#fff' font-family='sans-serif'",
        "<marker id='tip' viewBox='0 0 10 10' refX='9' refY='5' markerWidth='8' markerHeight='8' "
        "orient='auto-start-reverse'><path d='M0 0L10 5L0 10z' fill='teal'/></marker>"
        "<path d='M20 60L200 100' stroke='teal' stroke-width='2' marker-start='url(#tip)' "
        "marker-end='url(#tip)'/><text x='20' y='30' font-size='20'>Order <tspan "
        "font-weight='bold'>订单</tspan> ✅</text>");
    const std::string output = test::typeset(source, {}).svg;
    Browser browser(Browser::Fonts::none, 4);
    browser.resize(240, 120);
    browser.open_svg(output);
    const Pixels expected = decode_png(browser.screenshot());
    CHECK(worst_difference(drawn(output, 4), expected, 8) <= 48);
    CHECK(worst_difference(printed(raster::to_pdf(outlined(output), 1), 384), expected, 8) <= 48);
}

TEST_CASE("every text feature, and what librsvg lacks, is drawn as Chromium draws it") {
    const fs::path folder = source_folder() / "tests/typeset/features";
    Files sources{
        {"lacking", document("width='320' height='200'",
                             "<filter id='f' y='-50%' height='200%'><feDropShadow dx='6' dy='8' "
                             "flood-color='red'/></filter>"
                             "<g style='--a:teal;--b:var(--a)'><rect x='20' y='20' width='99' "
                             "height='40' style='fill:var(--b)' filter='url(#f)'/>"
                             "<rect y='120' width='99' height='40' style='fill:var(--x, var(--y, "
                             "rgb(0,0,255)))'/></g>")}};
    for (const std::string& name : list_files(folder))
        sources[name] = read_file(folder / name).value();
    Browser browser(Browser::Fonts::none, 4);
    browser.resize(320, 200);
    for (const auto& source : sources) {
        CAPTURE(source.first);
        raster::Picture picture = outlined(source.second);
        picture.root.attributes["style"] = "background:white";
        browser.open_svg(svg::write_document(picture.root));
        CHECK(worst_difference(decode_png(raster::to_png(picture, 4)),
                               decode_png(browser.screenshot()), 8) <= 48);
    }
}

TEST_CASE("a PDF is vectors, with text that can be found and no time of day") {
    const std::string pdf = raster::to_pdf(
        outlined(document("viewBox='0 0 96 48'",
                          "<g transform='translate(8 0)'><text y='20'>提交订单</text></g><text "
                          "y='40'>pay it now</text>")),
        1);
    const auto output_of = [&](const std::vector<std::string>& command) {
        return run({command}, {.input = pdf}).output;
    };
    CHECK_THAT(output_of({"pdfinfo", "-rawdates", "-"}),
               Has("72 x 36 pts") && Has("19700101000000Z"));
    constexpr std::size_t heading_lines = 2;
    CHECK(words(output_of({"pdfimages", "-list", "-"}), "\n").size() == heading_lines);
    CHECK_THAT(output_of({"pdftotext", "-", "-"}), Has("提交订单\n") && Has("pay it now\n"));
    CHECK_THAT(output_of({"pdftotext", "-bbox", "-", "-"}),
               Has("xMin=\"6.0") && Has("xMax=\"54.0"));
}

TEST_CASE("too large a picture is refused, with a scale that works") {
    const raster::Picture tall = outlined(document("width='10' height='30000'"));
    const Diagnostic png = error_from([&] { raster::to_png(tall, 2); });
    CHECK_THAT(png.message, Has("20 × 60000 pixels"));
    CHECK(png.hint == "use --scale 1 or less");
    CHECK(decode_png(raster::to_png(tall, 1)).height == 30000);

    CHECK_THAT(error_from([&] { raster::to_pdf(tall, 1); }).hint, Has("--scale 0.64 or less"));
    CHECK(raster::to_pdf(tall, 0.64).starts_with("%PDF"));

    const raster::Picture square = outlined(document("width='9000' height='9000'"));
    CHECK(error_from([&] { raster::to_png(square, 2); }).hint == "use --scale 1.1 or less");
}

TEST_CASE("a picture with no size, or that reaches outside itself, is refused") {
    CHECK_THAT(error_from([] { outlined(document("width='100%'")); }).hint, Has("viewBox"));
    CHECK_THAT(error_from([] {
                   outlined(document("viewBox='0 0 9 9'", "<image href='a.png'/>"));
               }).message,
               Has("outside the picture"));
}

TEST_CASE("comparing finds the pixels that changed") {
    const auto square_at = [](const std::string& x, const std::string& fill = "black") {
        return outlined(
            document("width='100' height='10'",
                     "<rect x='" + x + "' width='10' height='10' fill='" + fill + "'/>"));
    };
    CHECK(raster::compare(square_at("0"), square_at("0")).share == 0);
    CHECK(raster::compare(square_at("0"), square_at("0", "#000001")).share == Approx(0.1));

    const raster::PixelChanges moved = raster::compare(square_at("0"), square_at("5"));
    CHECK(moved.share == Approx(0.1));
    const Pixels pixels = decode_png(moved.png);
    CHECK(pixels.at(2, 5) == Colour{0xD5, 0x5E, 0x00, 255});
    CHECK(pixels.at(15, 5) == Colour{0xFF - 63, 0xF0 - 63, 0xA0 - 63, 255});
    CHECK(pixels.at(25, 5) == Colour{0x00, 0x72, 0xB2, 255});
    CHECK(pixels.at(99, 5) == Colour{255, 255, 255, 255});
}

TEST_CASE("pictures too large to export are compared at a smaller scale") {
    const auto strip = [](const std::string& body) {
        return outlined(document("width='20' height='100000'", body));
    };
    CHECK(raster::compare(strip(""), strip("<rect y='99990' width='3' height='3'/>")).share > 0);
}

} // namespace figrender::test
