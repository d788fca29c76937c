#include "base/base64.hpp"
#include "base/colour.hpp"
#include "base/strings.hpp"
#include "support/browser.hpp"
#include "support/catch.hpp"
#include "support/pixels.hpp"
#include "support/samples.hpp"

#include <fmt/format.h>

#include <set>

namespace figrender::test {
namespace {

constexpr Colour dark_page{0x1E, 0x21, 0x29, 0xFF};

std::string picture_of(const std::string& body) {
    return "<svg xmlns='http://www.w3.org/2000/svg' width='200' height='40' "
           "font-family='sans-serif'>" +
           body + "</svg>";
}

std::string as_image(const std::string& svg) {
    return "<img src='data:image/svg+xml;base64," + to_base64(svg) + "'>";
}

Pixels page_showing(Browser& browser, const std::string& scheme, const std::string& html) {
    const TemporaryFolder folder;
    write_file(folder.path() / "page.html",
               fmt::format("<!doctype html><meta charset=utf-8><body "
                           "style='margin:0;color-scheme:{};background:{}'>{}",
                           scheme, scheme == "dark" ? "#1E2129" : "white", html));
    browser.open_file(folder.path() / "page.html");
    return decode_png(browser.screenshot());
}

void check_contrast_in(const Sandbox& box) {
    box.write("figrender.toml", "dark = 'auto'\n[graphviz]\nrender = true");
    box.build();
    Browser browser;
    page_showing(browser, "light", "");
    browser.evaluate(*read_file(source_folder() / "tests/cli/contrast.js"));
    for (const auto& [path, svg] : box.files("docs")) {
        CAPTURE(path);
        CHECK_THAT(browser.evaluate(fmt::format(
                       "measureContrast(new TextDecoder().decode(Uint8Array.from(atob('{}'), c => "
                       "c.charCodeAt())))",
                       to_base64(svg))),
                   Has("; 0 faint") && !Catch::Matchers::StartsWith("0 glyphs"));
    }
}

} // namespace

TEST_CASE("an automatic figure keeps its light pixels, follows its page, and styles nothing else") {
    const Sandbox box(
        Files{{"figures/a.puml", uml("participant a #pink\na -> b : <back:yellow>pay</back>")}});
    Browser browser;
    browser.resize(300, 200);
    box.build();
    const Pixels light = page_showing(browser, "light", as_image(box.read("docs/img/a.svg")));
    box.write("figrender.toml", "dark = 'file'");
    box.build();
    const std::string dark_file = box.read("docs/img/a.dark.svg");
    const Pixels dark = page_showing(browser, "dark", as_image(dark_file));
    CHECK(dark.at(1, 1) == dark_page);

    box.write("figrender.toml", "dark = 'auto'");
    CHECK_THAT(box.figrender({"check"}).errors, Has("the setting `dark` changed"));
    box.build({"--prune"});
    CHECK_FALSE(box.has("docs/img/a.dark.svg"));
    const std::string automatic = box.read("docs/img/a.svg");
    CHECK(worst_difference(page_showing(browser, "light", as_image(automatic)), light) == 0);
    const Pixels followed = page_showing(browser, "dark", as_image(automatic));
    CHECK(followed.at(1, 1) == dark_page);
    CHECK(worst_difference(followed, dark) == 0);

    const std::string neighbour =
        "<svg width=20 height=20><rect width=20 height=20 fill='#FFFFFF'/></svg><br>";
    const Pixels inlined = page_showing(browser, "dark", neighbour + automatic);
    CHECK(inlined.at(5, 5) == Colour{255, 255, 255, 255});
    CHECK(inlined.at(1, 40) == dark_page);
}

TEST_CASE("in the dark, hues stay, fills differ, overrides hold, and pictures are not inverted") {
    const std::vector<std::string> fills{"#FFE0E0", "#E0FFE0", "#E0E0FF", "#FFFF00",
                                         "#0000FF", "#F1F1F1", "#F1F1F2", "salmon"};
    std::string swatches;
    for (const std::string& fill : fills)
        swatches += "<rect width='9' height='9' fill='" + fill + "'/>";
    const std::string night = picture_of(
        "<rect width='200' height='40' fill='#111'/><text y='20' fill='#EEE'>night</text>");
    const Sandbox box(
        {{"figrender.toml",
          "dark = 'file'\ncopy = ['figures/logo.svg']\n[dark_colors]\nsalmon = '#123456'"},
         {"figures/swatches.svg", picture_of(swatches)},
         {"figures/night.svg", night},
         {"figures/logo.svg", drawn("logo")},
         {"figures/smile.zh.puml", uml("a -> b : <:smile:>")}});
    box.build();
    CHECK(box.read("docs/img/night.dark.svg") == box.read("docs/img/night.svg"));
    CHECK_THAT(box.read("docs/img/smile.dark.zh.svg"),
               Has("#FFCC4D") && Has("#664500") && !Has("figrender-picture"));
    CHECK_FALSE(box.has("docs/img/logo.dark.svg"));
    for (const char* command : {"check", "verify"})
        CHECK(box.figrender({command}).status == 0);

    const std::string dark = box.read("docs/img/swatches.dark.svg");
    std::set<std::string> seen;
    std::size_t at = 0;
    for (const std::string& fill : fills) {
        at = dark.find("<rect fill=\"", at) + 12;
        const std::string mapped = dark.substr(at, 7);
        CAPTURE(fill, mapped);
        CHECK(seen.insert(mapped).second);
        const Oklab before = to_oklab(*parse_css_colour(fill));
        const Oklab after = to_oklab(*parse_css_colour(mapped));
        if (fill == "salmon")
            CHECK(mapped == "#123456");
        else if (before.chroma() > 0.02)
            CHECK((before.a * after.a + before.b * after.b) / before.chroma() / after.chroma() >
                  0.99);
    }
}

TEST_CASE("every label keeps its contrast in the dark") {
    std::string ramp;
    for (int i = 0; i < 16; ++i)
        for (int row = 0; row < 3; ++row)
            ramp += fmt::format(
                "<rect x='{0}' y='{1}' width='12' height='13' fill='hsl({2},70%,{3}%)'/><text "
                "x='{4}' y='{5}' font-size='9' fill='{6}'>o</text>",
                i * 12, row * 13, i * 67, 95 - i * 5, i * 12 + 3, row * 13 + 9,
                std::array{"black", "white", "crimson"}[row]);
    const Sandbox box(
        Files{{"figures/ramp.svg", picture_of(ramp)},
              {"figures/a.puml", uml("skinparam noteBackgroundColor #777\nactor a\na -> b : "
                                     "<back:#AAF>pay</back>\nnote left : <color:white>why")}});
    copy_into(box, source_folder() / "figures/gallery", "figures/gallery");
    check_contrast_in(box);
}

TEST_CASE("a label that runs from the paper onto a vivid fill can be read on both") {
    check_contrast_in(Sandbox(
        Files{{"figures/a.svg",
               picture_of("<rect x='60' width='70' height='40' fill='#AAF'/><text x='5' y='25' "
                          "text-decoration='underline'>do_something with it now</text>")}}));
}

TEST_CASE(
    "the backing of a see-through image covers no label, and a dark figure is exported as it is") {
    // Two pixels: one black, and one clear.
    const std::string image = "<image width='200' height='40' preserveAspectRatio='none' "
                              "href='data:image/"
                              "png;base64,iVBORw0KGgoAAAANSUhEUgAAAAIAAAABCAYAAAD0In+"
                              "KAAAAEUlEQVR4nGNgYGD4z8DAwAAABQQBAIrTKCcAAAAASUVORK5CYII='/>";
    const Sandbox box(Files{
        {"figrender.toml", GENERATE("dark = 'auto'", "")},
        {"figures/covered.svg", picture_of("<text x='175' y='30' font-size='30'>I</text>" + image)},
        {"figures/alone.svg", picture_of(image)},
        {"figures/night.svg", picture_of("<text y='35' font-size='40' fill='white'>I</text>")}});
    box.build();
    box.build({"export", "--to", "png", "--scale", "1", "--theme", "dark", "--out", "out"});
    const Pixels covered = decode_png(box.read("out/covered.dark.png"));
    CHECK(covered.at(190, 20)[3] == 0);
    CHECK(covered.at(179, 20)[0] > 200);
    CHECK(decode_png(box.read("out/alone.dark.png")).at(190, 20) == Colour{255, 255, 255, 255});
    CHECK(decode_png(box.read("out/night.dark.png")).at(5, 20) == Colour{255, 255, 255, 255});
    box.build({"export", "--to", "pdf", "--theme", "dark", "--out", "out"});
    CHECK(decode_png(run({{"pdftoppm", "-png"}}, {.input = box.read("out/night.dark.pdf")}).output)
              .at(99, 9) == dark_page);
}

TEST_CASE("corpus: every label of the real figures keeps its contrast in the dark") {
    const auto shared = external_data(".");
    if (!shared)
        return;
    const Sandbox box;
    for (const char* folder : {"corpus/tileops/figures", "specs", "grids"})
        copy_into(box, *shared / folder, "figures");
    const std::string vivid = "excalidraw-stable-c-abi-layout-func.svg";
    box.write("figures/" + vivid,
              read_file(*shared / "corpus/drawn/figures/tlc-pack-web-data" / vivid).value());
    check_contrast_in(box);
}

TEST_CASE("a PlantUML figure inlined in a narrow page scales as an image does") {
    const Sandbox box(Files{{"figures/a.puml", uml("a -> b : " + std::string(120, 'x'))}});
    box.build();
    Browser browser;
    browser.resize(390, 600);
    const std::string svg = box.read("docs/img/a.svg");
    page_showing(browser, "light", "<style>img{max-width:100%}</style>" + as_image(svg) + svg);
    const auto size_of = [&](const std::string& tag) {
        return browser.evaluate(
            "(box => [box.width, box.height].map(Math.round))(document.querySelector('" + tag +
            "').getBoundingClientRect())");
    };
    CHECK(size_of("svg") == size_of("img"));
    CHECK_THAT(size_of("svg"), Has("[390,"));
}

TEST_CASE("export draws the dark theme whatever `dark` is") {
    const std::string mode = GENERATE("none", "auto", "file");
    const Sandbox box(Files{{"figrender.toml", "dark = '" + mode + "'"},
                            {"figures/a.puml", uml("a -> b")},
                            {"figures/ink.svg", picture_of("<rect width='9' height='9'/>")}});
    box.build();
    box.build({"export", "--to", "png", "--out", "out"});
    box.build({"export", "--to", "png", "--out", "out", "--theme", "dark"});
    CHECK(box.files("out").size() == 4);
    CHECK(decode_png(box.read("out/ink.dark.png")).at(1, 1)[0] > 200);
    CHECK(decode_png(box.read("out/a.png")).at(1, 1) == Colour{255, 255, 255, 255});
    CHECK(decode_png(box.read("out/a.dark.png")).at(1, 1) == dark_page);
}

TEST_CASE("init proposes dark figures for a site with a dark palette") {
    const auto [theme, is_dark] = GENERATE(table<std::string, bool>(
        {{"{name: material, palette: [{scheme: default}, {scheme: slate}]}", true},
         {"{name: material, palette: {scheme: slate}}", true},
         {"{name: material, palette: {primary: teal}}", false}}));
    const Sandbox box(Files{{"mkdocs.yml", "theme: " + theme}, {"docs/index.md", ""}});
    box.build({"init"}, without_tools());
    CHECK(contains(box.read("figrender.toml"), "dark = \"auto\"") == is_dark);
}

} // namespace figrender::test
