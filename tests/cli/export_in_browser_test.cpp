// An export against Chromium's picture of the same output, on a light page and on a dark one.

#include "base/base64.hpp"
#include "base/strings.hpp"
#include "support/browser.hpp"
#include "support/catch.hpp"
#include "support/pixels.hpp"
#include "support/samples.hpp"

#include <fmt/format.h>

namespace figrender::test {
namespace {

// The largest difference in mean colour, of 255, over any square of this many pixels.
constexpr int export_square = 8;
constexpr int export_tolerance = 48;
constexpr int export_width = 900;

Pixels on_ground(Pixels picture, const Colour& ground) {
    for (Colour& pixel : picture.colours) {
        for (std::size_t i = 0; i < 3; ++i)
            pixel.at(i) = static_cast<std::uint8_t>(
                (pixel.at(i) * pixel[3] + ground.at(i) * (255 - pixel[3])) / 255);
        pixel[3] = 255;
    }
    return picture;
}

Pixels in_browser(Browser& browser, const std::string& svg, bool is_dark, const Pixels& like) {
    browser.resize(like.width, like.height);
    browser.evaluate(fmt::format(
        "document.body.style = 'margin:0;color-scheme:{};background:{}';"
        "document.body.innerHTML = '<img style=\"display:block;width:{}px\" "
        "src=\"data:image/svg+xml;base64,{}\">';"
        "document.images[0].decode()",
        is_dark ? "dark" : "light", is_dark ? "#1E2129" : "white", export_width, to_base64(svg)));
    return decode_png(browser.screenshot());
}

/// Builds the project, and gives the number of pictures compared.
std::size_t check_exports(const Sandbox& box) {
    box.write("figrender.toml",
              "dark = 'auto'\noutput = 'docs/{dir}/{name}{.lang}.svg'\n[graphviz]\nrender = true");
    box.build();
    Browser browser(Browser::Fonts::none);
    std::size_t compared = 0;
    for (const bool is_dark : {false, true}) {
        const std::string theme = is_dark ? "dark" : "light";
        box.build({"export", "--to", "png", "--width", std::to_string(export_width), "--theme",
                   theme, "--out", theme});
        const Colour ground = is_dark ? Colour{0x1E, 0x21, 0x29, 255} : Colour{255, 255, 255, 255};
        for (const auto& [path, png] : box.files(theme)) {
            const std::string svg =
                box.read("docs/" + replace_all(replace_all(path, ".dark", ""), ".png", ".svg"));
            Pixels exported = on_ground(decode_png(png), ground);
            const Pixels shown = in_browser(browser, svg, is_dark, exported);
            CAPTURE(path);
            CHECK(worst_difference(exported, shown, export_square) <= export_tolerance);

            // The control: a short, thin line that only the export has.
            for (int y = 0; y < 4; ++y) {
                for (int x = 0; x < 16; ++x) {
                    const std::uint8_t ink = shown.at(4, 2)[1] < 128 ? 255 : 0;
                    exported.colours.at(y * exported.width + x) = {ink, ink, ink, 255};
                }
            }
            CHECK(worst_difference(exported, shown, export_square) > export_tolerance);
            ++compared;
        }
    }
    return compared;
}

} // namespace

TEST_CASE("the exports of our corpus are what Chromium shows") {
    const Sandbox box;
    for (const std::string name :
         {"locker.en.svg", "wiring.zh.svg", "journey.zh.svg", "schema.en.dot", "number.fig.yaml"})
        box.write("figures/" + name,
                  read_file(source_folder() / "tests/corpus/figures" / name).value());
    CHECK(check_exports(box) >= 10);
}

TEST_CASE("corpus: the exports of real drawings are what Chromium shows") {
    const std::string folder = GENERATE("corpus/drawn/figures", "corpus/chinese/figures", "faults");
    const auto shared = external_data(folder);
    if (!shared)
        return;
    const Sandbox box;
    std::size_t sources = 0;
    for (const std::string& path : list_files(*shared)) {
        // These are refused: for images that are not there, as mistakes, and for want of a font.
        const bool is_refused =
            contains(path, "omnigraffle") ||
            is_one_of(path, {"html-space.dot", "old-start.puml", "rtl-mixed.puml"});
        if (is_refused ||
            !is_one_of(fs::path(path).extension().string(), {".svg", ".dot", ".puml", ".po"}))
            continue;
        box.write("figures/" + path, read_file(*shared / path).value());
        sources += path.ends_with(".po") ? 0 : 1;
    }
    CHECK(check_exports(box) >= 2 * sources);
}

} // namespace figrender::test
