#include "base/base64.hpp"
#include "base/strings.hpp"
#include "raster/draw.hpp"
#include "support/browser.hpp"
#include "support/catch.hpp"
#include "support/pixels.hpp"
#include "support/sandbox.hpp"
#include "text/font_set.hpp"

namespace figrender::test {
namespace {

std::string small_picture(std::string_view attributes, std::string_view body) {
    return "<svg xmlns='http://www.w3.org/2000/svg' width='120' height='80' " +
           std::string(attributes) + ">\n" + std::string(body) + "</svg>";
}

raster::Picture ready_to_draw(const std::string& svg) {
    static const FontSet fonts;
    return raster::outline_picture(svg, fonts);
}

Pixels on_white_page(Browser& browser, const std::string& type, const std::string& bytes) {
    browser.evaluate(
        "document.body.style.margin = 0; document.body.innerHTML = '<img width=120 src=\"data:" +
        type + ";base64," + to_base64(bytes) + "\">'; document.images[0].decode()");
    return decode_png(browser.screenshot());
}

} // namespace

TEST_CASE("what librsvg lacks is respelled, and drawn as Chromium draws it") {
    Browser browser(Browser::Fonts::none, 2);
    browser.resize(120, 80);
    const std::string samples = read_file(source_folder() / "tests/raster/respelled.txt").value();
    for (const std::string_view line : words(samples, "\n")) {
        if (line.starts_with('#'))
            continue;
        const std::string svg = small_picture(split(line, '|').front(), split(line, '|').back());
        const raster::Picture picture = ready_to_draw(svg);
        CAPTURE(line);
        CHECK(raster::shortfalls_of(picture).empty());
        CHECK(worst_difference(on_white_page(browser, "image/png", raster::to_png(picture, 2)),
                               on_white_page(browser, "image/svg+xml", svg), 8) <= 30);
    }
}

TEST_CASE("what cannot be respelled is named, with its line") {
    const auto [attributes, body, severity,
                words] = GENERATE(table<std::string, std::string, Severity, std::string>({
        {"", "<rect width='calc(100% - 20px)' height='9'/>", Severity::error, "width: calc("},
        {"", "<rect width='50vw' height='9'/>", Severity::error, "width: 50vw"},
        {"", "<rect style='fill:rgb(calc(9) 0 0)'/>", Severity::error, "fill: rgb(calc("},
        {"", "<rect style='clip-path:circle(15px)'/>", Severity::error, "clip-path: circle("},
        {"", "<rect style='mask-image:linear-gradient(red,transparent)'/>", Severity::error,
         "mask"},
        {"", "<rect style='transform:rotateY(40deg)'/>", Severity::error, "rotateY"},
        {"",
         "<path d='M0 0L9 9' stroke='red' transform='scale(9 1)' "
         "vector-effect='non-scaling-stroke'/>",
         Severity::error, "non-scaling-stroke"},
        {"", "<image width='9' height='9' href='data:image/tiff;base64,SUkqAAAAAAAAAAAAAAAA'/>",
         Severity::error, "not PNG, JPEG or GIF"},
        {"", "<rect><set attributeName='fill' to='blue'/></rect>", Severity::warning, "animated"},
        {"style='background:linear-gradient(red,blue)'", "", Severity::error, "background"},
        {"style='border:5px solid red'", "", Severity::warning, "border"},
    }));
    CAPTURE(attributes, body);
    const Diagnostics shortfalls =
        raster::shortfalls_of(ready_to_draw(small_picture(attributes, body)));
    REQUIRE(shortfalls.size() == 1);
    CHECK(shortfalls[0].severity == severity);
    CHECK(shortfalls[0].location.line == (body.empty() ? 1 : 2));
    CHECK_THAT(shortfalls[0].message, Has(words));
}

TEST_CASE("a WebP image is drawn, or else named") {
    const raster::Picture picture = ready_to_draw(small_picture(
        "", "<image width='70' height='70' "
            "href='data:image/"
            "webp;base64,UklGRmIAAABXRUJQVlA4IFYAAAAwAgCdASoEAAQAAUAmJbACdLoB+ACAHQiYAAD+8u1/rc/"
            "urbwa/u3cc3/mILsFLxv1CHpg/+CATez2v/H375m+1T3ZJ4X/ByYqP3bU9/8f/g3/ouAAAA=='/>"));
    const Diagnostics shortfalls = raster::shortfalls_of(picture);
    const bool is_drawn = decode_png(raster::to_png(picture, 1)).at(5, 5)[3] > 0;
    CHECK(shortfalls.size() == (is_drawn ? 0 : 1));
    for (const Diagnostic& shortfall : shortfalls)
        CHECK_THAT(shortfall.message, Has("WebP"));
}

TEST_CASE("a filter is printed finely enough to read") {
    const raster::Picture picture = ready_to_draw(
        small_picture("filter='invert(1)'", "<rect width='120' height='80' fill='white'/><text "
                                            "x='5' y='30' font-size='11'>Indexer 索引</text>"));
    const Pixels printed = decode_png(
        run({{"pdftoppm", "-png", "-r", "288"}}, {.input = raster::to_pdf(picture, 1)}).output);
    CHECK(worst_difference(printed, decode_png(raster::to_png(picture, 3)), 3) <= 90);
}

} // namespace figrender::test
