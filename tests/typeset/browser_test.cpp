// Typeset SVG against a real browser. docs/architecture.md explains the tolerance.

#include "base/base64.hpp"
#include "base/strings.hpp"
#include "support/browser.hpp"
#include "support/catch.hpp"
#include "support/pixels.hpp"
#include "support/sandbox.hpp"
#include "typeset/typesetting.hpp"
#include "typeset/web_font.hpp"

namespace figrender::test {
namespace {

constexpr int magnification = 4;
constexpr int tolerance = 48;

Pixels seen_in(Browser& browser, std::string_view svg) {
    browser.open_svg(svg);
    return decode_png(browser.screenshot());
}

int distance(const Pixels& a, const Pixels& b) {
    return worst_difference(a, b, 2 * magnification);
}

/// Chromium with the default font set, so that it draws originals with the fonts that we use.
struct Comparison {
    explicit Comparison(int width = 320, int height = 200) { browser.resize(width, height); }

    int operator()(const std::string& original, const std::string& typeset) {
        return distance(seen_in(browser, original), seen_in(browser, typeset));
    }

    Browser browser{Browser::Fonts::default_set, magnification};
};

void check_fixtures(const std::string& folder_name, int most = tolerance) {
    const fs::path folder = source_folder() / "tests/typeset" / folder_name;
    const auto names = list_files(folder);
    REQUIRE_FALSE(names.empty());
    Comparison compare;
    for (const std::string& name : names) {
        CAPTURE(name);
        const std::string original = read_file(folder / name).value();
        std::string outlined;
        CHECK_NOTHROW(outlined = typeset(original, {.keeps_metrics = true}).svg);
        CHECK(compare(original, outlined) <= most);
    }
}

} // namespace

TEST_CASE("each text feature is outlined as Chromium draws it") {
    check_fixtures("features");
}

TEST_CASE("HTML labels and the CSS of drawing tools are outlined as Chromium draws them") {
    // Chromium rounds the lines of HTML to device pixels here, and to CSS pixels in an image.
    constexpr int tolerance_for_html = 64;
    check_fixtures("labels", tolerance_for_html);
}

TEST_CASE("an embedded font is used, in each of its formats") {
    const std::string format = GENERATE("ttf", "woff", "woff2");
    const std::string original =
        picture("<style>@font-face{font-family:Own;src:url(own.eot),url('data:font/" + format +
                ";base64," + to_base64(web_font(format)) +
                "')}</style><text x='9' y='40' font-size='20' font-family='Own, sans-serif'><tspan "
                "font-weight='bold' font-style='italic'>Tiling</tspan> "
                "分块</text>");
    const std::string outlined = typeset(original).svg;
    CHECK(Comparison()(original, outlined) <= tolerance);
    CHECK(outlined != typeset(replace_all(original, "Own, ", "")).svg);
    CHECK(typeset(original, {.mode = TextMode::system}).svg == outlined);
}

TEST_CASE("SVG in the manner of common editors and libraries is outlined as Chromium draws it") {
    check_fixtures("writers");
}

TEST_CASE("the corpus overview is outlined as Chromium draws it") {
    const auto folder = external_data("corpus/tileops/generated");
    if (!folder)
        return;
    Comparison compare(700, 900);
    for (const auto& [name, language] :
         {std::pair("overview.svg", "en"), {"overview.zh.svg", "zh"}}) {
        CAPTURE(name);
        const std::string original = read_file(*folder / name).value();
        // The same font under the name that fontconfig knows it by.
        const std::string same_font = replace_all(original, "Noto Sans SC", "Noto Sans CJK SC");
        CHECK(compare(same_font, typeset(original, {.language = language}).svg) <= tolerance);
    }
}

TEST_CASE("the tolerance catches a small label that is one pixel off, or otherwise wrong") {
    const auto label = [](const std::string& attributes, const std::string& text = "dtype 检查") {
        return picture("<text font-family='Noto Sans CJK SC' font-size='11' fill='#5B5670' " +
                       attributes + '>' + text + "</text>");
    };
    const std::string original = label("x='20' y='30'");
    Comparison compare;
    CHECK(compare(original, typeset(original).svg) <= tolerance);
    for (const std::string& wrong :
         {label("x='21' y='30'"), label("x='20' y='31'"), label("x='20' y='30' font-weight='bold'"),
          label("x='20' y='30'", "dtype 检测")}) {
        CAPTURE(wrong);
        CHECK(compare(original, typeset(wrong).svg) > tolerance);
    }
}

TEST_CASE("system text lies where the outlines would") {
    Comparison compare;
    for (const char* name : {"anchors.svg", "baselines.svg", "transforms.svg", "white-space.svg"}) {
        CAPTURE(name);
        const std::string original =
            read_file(source_folder() / "tests/typeset/features" / name).value();
        // The stack is for readers' machines; this one has the same font under another name.
        const std::string system = replace_all(typeset(original, {.mode = TextMode::system}).svg,
                                               "Noto Sans SC", "Noto Sans CJK SC");
        CHECK(compare(system, typeset(original).svg) <= tolerance);
    }
}

TEST_CASE("outlines give the same pixels whatever fonts the reader has") {
    const std::string original = picture("<text x='10' y='40' font-size='20'>Order 订单 ✅</text>");
    const std::string outlined = typeset(original, {.language = "zh"}).svg;

    SECTION("in Chromium") {
        Browser with_fonts(Browser::Fonts::default_set);
        Browser without(Browser::Fonts::none);
        CHECK(worst_difference(seen_in(with_fonts, outlined), seen_in(without, outlined)) == 0);
        CHECK(worst_difference(seen_in(with_fonts, original), seen_in(without, original)) > 200);
    }
    SECTION("in librsvg") {
        const TemporaryFolder folder;
        const auto seen_with = [&](const fs::path& fonts, const std::string& svg) {
            const Environment environment{
                {"FONTCONFIG_FILE", write_font_configuration(folder.path(), fonts)}};
            return decode_png(run({{"rsvg-convert"}, {}, environment}, {.input = svg}).output);
        };
        const fs::path fonts = resource_folder() / "fonts";
        const fs::path none = letterless_fonts(folder.path());
        CHECK(worst_difference(seen_with(fonts, outlined), seen_with(none, outlined)) == 0);
        CHECK(worst_difference(seen_with(fonts, original), seen_with(none, original)) > 200);
    }
}

TEST_CASE("the text of an opened SVG can be found, selected and followed") {
    Browser browser(Browser::Fonts::default_set);
    browser.open_svg(typeset(picture("<g fill='none' stroke='red' font-size='20'>"
                                     "<text x='10' y='40' fill='black' stroke='none'>调用 <tspan "
                                     "font-weight='bold'>kernel</tspan> 入口</text></g>"
                                     "<text x='10' y='90'><a href='#next'>Next page</a></text>"
                                     "<text x='10' y='140' visibility='hidden'>Unseen</text>"))
                         .svg);
    CHECK(browser.evaluate("window.find('用 kernel 入')") == "true");
    CHECK(browser.evaluate("window.find('Unseen', false, false, true)") == "false");

    browser.evaluate("getSelection().removeAllRanges()");
    browser.drag(12, 33, 160, 33);
    CHECK(browser.evaluate("getSelection().toString()") == "调用 kernel 入口");

    browser.drag(30, 85, 30, 85);
    CHECK(eventually([&] { return browser.evaluate("location.hash") == "#next"; }));
}

} // namespace figrender::test
