#include "base/colour.hpp"
#include "base/strings.hpp"
#include "css/colours.hpp"
#include "support/browser.hpp"
#include "support/catch.hpp"

#include <fmt/format.h>

#include <random>

namespace figrender::test {
namespace {

std::vector<std::string> colours_to_try() {
    std::vector<std::string> colours{"rgb(255 0 0 / 50%)",
                                     "RGB(10% 20% none)",
                                     "hsl(0.5turn 60% 40%)",
                                     "hwb(200 70% 60%)",
                                     "color(srgb 0.1 0.1 0.12 / 0.7)",
                                     "color(display-p3 0 1 0)",
                                     "oklch(0.7 0.35 150)",
                                     "rgb(from teal b g r / 0.5)",
                                     "oklch(from #336699 l c 20)",
                                     "color-mix(in srgb, red 30%, transparent)",
                                     "color-mix(in oklch, white, blue)",
                                     "color-mix(in srgb, red 20%, blue 40%)",
                                     "color-mix(in lab, color-mix(in srgb, red, lime), 25% navy)",
                                     "CanvasText",
                                     "GrayText",
                                     "VisitedText",
                                     "ActiveText",
                                     "LinkText"};
    std::mt19937 random(4);
    const auto percent = [&] { return std::to_string(10 + random() % 80) + '%'; };
    const auto hue = [&] { return random() % 360; };
    for (const char* space : {"srgb", "srgb-linear", "display-p3", "a98-rgb", "prophoto-rgb",
                              "rec2020", "xyz", "xyz-d50"}) {
        colours.push_back(
            fmt::format("color({} {} {} {})", space, percent(), percent(), percent()));
        colours.push_back(fmt::format("color-mix(in {}, #d2691e {}, steelblue)", space, percent()));
    }
    for (const char* method : {"shorter", "longer", "increasing", "decreasing"}) {
        for (const char* space : {"hsl", "hwb", "lch", "oklch"})
            colours.push_back(
                fmt::format("color-mix(in {} {} hue, hsl({} 40% 50%) {}, hsl({} 30% 60%))", space,
                            method, hue(), percent(), hue()));
        for (const char* prefix : {"", "ok"}) {
            colours.push_back(fmt::format("{}lch({} 20% {})", prefix, percent(), hue()));
            colours.push_back(fmt::format("{}lab({} -15% 20%)", prefix, percent()));
        }
    }
    return colours;
}

} // namespace

TEST_CASE("every way of writing a colour gives what Chromium paints") {
    Browser browser(Browser::Fonts::none);
    browser.evaluate(
        "var canvas = new OffscreenCanvas(1, 1).getContext('2d', {willReadFrequently: true});"
        "function paint(colour) { for (const each of ['white', colour]) { canvas.fillStyle = each; "
        "canvas.fillRect(0, 0, 1, 1); }"
        "return canvas.getImageData(0, 0, 1, 1).data.join(); }");
    for (const std::string& written : colours_to_try()) {
        const std::string painted = browser.evaluate("paint('" + written + "')");
        const std::string plain = css::resolve_colours("fill", written, {}).value_or("nothing");
        CAPTURE(written, plain, painted);
        const auto [red, green, blue, alpha] =
            parse_css_colour(plain).value().over(Rgba::of(0xFFFFFF));
        for (std::size_t i = 0; const double part : {red, green, blue})
            CHECK(part * 255 ==
                  Approx(parse_number(split(painted, ',').at(i++)).value()).margin(2));
    }
}

TEST_CASE("a plain colour stays as it is written, and one that cannot be read is told") {
    const auto resolved = [](const char* property, const char* value) {
        return css::resolve_colours(property, value, {"#0000FF"}).value_or("unknown");
    };
    CHECK(resolved("fill", "rgb(1, 2, 3)") == "rgb(1, 2, 3)");
    CHECK(resolved("fill", "url(#a) oklch(0 0 0)") == "url(#a) #000000");
    CHECK(resolved("filter", "drop-shadow(1px 1px color(srgb 1 0 0)) blur(1px)") ==
          "drop-shadow(1px 1px #FF0000) blur(1px)");
    CHECK(resolved("stroke", "color-mix(in srgb, currentColor, black)") == "#000080");
    for (const char* value : {"Highlight", "rgb(pow(15,2) 0 0)", "color(cmyk 0 0 0)",
                              "color-mix(in srgb, red)", "lab(", "rgb()"})
        CHECK(resolved("fill", value) == "unknown");
}

} // namespace figrender::test
