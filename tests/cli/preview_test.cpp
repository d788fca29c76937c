#include "cli/preview_page.hpp"

#include <fmt/format.h>

#include <csignal>

namespace figrender::test {
namespace {

std::string large_picture(int width, int height) {
    return fmt::format("<svg xmlns='http://www.w3.org/2000/svg' width='{}' height='{}'><rect "
                       "width='100%' height='100%' fill='white'/></svg>",
                       width, height);
}

Files tall_twins() {
    return {{"figures/a.en.svg", large_picture(900, 4000)},
            {"figures/a.zh.svg", large_picture(800, 3000)}};
}

/// How far down the first picture a height in the window is, from 0 to 1.
std::string spot_at(const std::string& y) {
    return "(box => (" + y +
           " - box.top) / box.height)(document.images[0].getBoundingClientRect())";
}

} // namespace

TEST_CASE("the preview zooms about the spot in view or under the pointer, and pans") {
    Preview page(tall_twins());
    const std::string middle =
        spot_at("$('.sheet').getBoundingClientRect().top + $('.sheet').clientHeight / 2");
    page.browser.evaluate("$('.sheet').scrollTop = 1100");
    const double spot = page.number(middle);
    for (int click = 0; click < 6; ++click)
        page.browser.evaluate("$('#zoom-in').click()");
    CHECK(page.number("document.images[0].width") > 1500);
    CHECK(page.number(middle) == Approx(spot).margin(0.002));

    const double pointed = page.number(spot_at("200"));
    const std::string width = page.browser.evaluate("document.images[0].width");
    page.browser.turn_wheel_with_control(400, 200, -100);
    REQUIRE(page.comes_to("document.images[0].width > " + width));
    CHECK(page.number(spot_at("200")) == Approx(pointed).margin(0.002));

    const double top = page.number("$('.sheet').scrollTop");
    page.browser.drag(400, 400, 400, 250);
    CHECK(page.number("$('.sheet').scrollTop") == Approx(top + 150).margin(1));
}

TEST_CASE("the languages scroll together in proportion, by keys too, until they are unlinked") {
    Preview page(tall_twins());
    const std::string other_is_at_end =
        "sheets()[1].scrollTop + sheets()[1].clientHeight >= sheets()[1].scrollHeight - 1";
    page.browser.press("End", 35);
    CHECK(page.comes_to(other_is_at_end));
    page.browser.press("l", 76);
    page.browser.press("Home", 36);
    REQUIRE(page.comes_to("sheets()[0].scrollTop == 0"));
    CHECK(page.browser.evaluate(other_is_at_end) == "true");
}

TEST_CASE("a narrow preview folds its list away and stacks the languages") {
    Preview page(tall_twins(), 700);
    CHECK(page.number("document.images[0].width") > 600);
    CHECK(page.number("sheets()[1].getBoundingClientRect().top") > 350);
    CHECK(page.number("$('nav').offsetWidth") == 0);
    page.browser.press("/", 191);
    CHECK(page.number("$('nav').offsetWidth") > 0);
}

TEST_CASE("the preview stays on its figure when an include is saved, and waits on a broken "
          "configuration") {
    const std::string spec = "include: [_styles.yaml]\nlayers: [{rows: [[a]]}]";
    Preview page(
        {{"figures/a.fig.yaml", spec}, {"figures/b.fig.yaml", spec}, {"figures/_styles.yaml", ""}});
    page.browser.press("j", 74);
    const std::string picture = page.browser.evaluate("document.images[0].src");
    page.box.write("figures/_styles.yaml", "styles: {default: {fill: black}}");
    REQUIRE(page.comes_to("document.images[0].src != '" + picture + "' && !$('.building')"));
    CHECK(page.browser.evaluate("$('h1').textContent") == "b");

    page.box.write("figrender.toml", "nonsense");
    CHECK(page.comes_to("$('#problems .error') && $('.state.waiting') && !$('.state.fresh')"));
}

TEST_CASE("the filter takes keys and paths, and says when nothing matches") {
    Preview page({{"figures/a.svg", drawn("a")},
                  {"figures/x/b.zh.svg", drawn("b")},
                  {"figures/x/c.svg", drawn("c")}});
    page.filter("x/");
    for (int press = 0; press < 2; ++press)
        page.browser.press("ArrowDown", 40);
    CHECK(page.browser.evaluate("$('h1').textContent") == "x/c");
    page.filter("/home/site/figures/x/b.zh.svg");
    page.browser.press("Enter", 13);
    CHECK(page.browser.evaluate("$('h1').textContent") == "x/b");
    page.filter("nothing");
    CHECK_THAT(page.browser.evaluate("$('nav').innerText"), Has("No figure matches"));
    page.browser.press("Escape", 27);
    CHECK(page.number("$('#figures').children.length") == 3);
}

TEST_CASE("the preview labels pages, shows warnings and orphans, and remembers zoom and theme") {
    Preview page({{"figrender.toml", "dark = 'file'\ncopy = ['figures/c.svg']"},
                  {"figures/a.puml", uml("a -> b : $unknown\nnewpage\nb -> a")},
                  {"figures/b.svg", drawn("b")},
                  {"figures/c.svg", drawn("c")}});
    CHECK_THAT(page.browser.evaluate("$('main').innerText"), Has("Page 2 of 2") && Has("$unknown"));
    CHECK(page.comes_to("$('#figures .state.warning')"));
    page.box.remove("figures/b.svg");
    CHECK(page.comes_to("$('#warnings').innerText.includes('no longer makes')"));

    page.browser.press("0", 48);
    page.browser.press("b", 66);
    page.load();
    CHECK(page.browser.evaluate("$('#zoom-reset').textContent") == "100%");
    CHECK(page.browser.evaluate("document.images[0].alt") == "docs/img/a.dark.svg");
    page.browser.press("j", 74);
    CHECK(page.comes_to(
        "document.images[0].alt == 'docs/img/c.svg' && document.images[0].naturalWidth"));
}

TEST_CASE("a poll that has no news is answered, so that no tab holds a connection") {
    Preview page(tall_twins());
    CHECK(page.browser.evaluate("fetch('state').then(first => Promise.all(Array.from({length: 30}, "
                                "(_, tab) => fetch(`state?tab=${tab}&after=` + "
                                "first.headers.get('X-Version')))).then(all => all.every(each => "
                                "each.status == 204)))") == "true");
}

TEST_CASE("a warning is one line outside the picture, in the pane of its own language") {
    Preview page(
        Files{{"figures/a.fig.yaml", "title: {en: Only English}\nlayers: [{rows: [[a]]}]"}});
    REQUIRE(page.comes_to(
        "$('.pane:last-child summary').innerText.includes('no \\'zh\\' translation')"));
    CHECK(page.number("$('.pane:first-child details').offsetHeight") == 0);
    CHECK(page.number("$('.pane:last-child details').offsetHeight") < 40);
    CHECK(page.number("$('.pane:last-child details').getBoundingClientRect().top") >=
          page.number("sheets()[1].getBoundingClientRect().bottom"));
}

TEST_CASE("a narrow preview says that another figure has failed, and that watch has stopped") {
    Preview page({{"figures/a.svg", drawn("a")}, {"figures/b.svg", drawn("b")}}, 700);
    page.browser.evaluate("$('#follow').click()");
    page.box.write("figures/b.svg", "<svg");
    CHECK(page.comes_to(
        "$('h1').textContent == 'a' && document.body.innerText.includes('b failed')"));
    ::kill(page.watcher.process.id(), SIGTERM);
    CHECK(page.comes_to("document.body.innerText.includes('Not connected') && "
                        "!document.body.innerText.includes('fresh')"));
}

TEST_CASE("the scroll outlasts a reload, a look at another figure, and a source that is away") {
    Files files = tall_twins();
    files["figures/b.svg"] = drawn("b");
    Preview page(files);
    page.browser.evaluate("sheets()[0].scrollTop = 700");
    REQUIRE(page.comes_to("sheets()[1].scrollTop > 0"));
    const std::string is_kept = "sheets()[0]?.scrollTop == 700 && sheets()[1].scrollTop > 0";
    page.load();
    CHECK(page.comes_to(is_kept));
    page.browser.press("j", 74);
    page.browser.press("k", 75);
    CHECK(page.comes_to(is_kept));
    page.box.remove("figures/a.en.svg");
    REQUIRE(page.comes_to("$('.pane.missing')"));
    page.box.write("figures/a.en.svg", files.at("figures/a.en.svg"));
    CHECK(page.comes_to(is_kept));
}

TEST_CASE(
    "the list keeps the focus, finds any language's trouble, and says that a figure is gone") {
    Preview page({{"figrender.toml", "languages = ['en', 'zh', 'ja']"},
                  {"figures/a.en.svg", drawn("Pay")},
                  {"figures/b.en.svg", drawn("Ship")},
                  {"figures/b.ja.po", ""}});
    page.browser.evaluate("$('#figures li:last-child a').focus()");
    page.browser.press("Enter", 13);
    CHECK(page.comes_to(
        "$('h1').textContent == 'b' && document.activeElement.matches('[aria-current]')"));
    for (const auto& [words, figure] : {std::pair("no ja", "a"), {"untranslated", "b"}}) {
        page.filter(words);
        CHECK(page.browser.evaluate("[...$('#figures').querySelectorAll('a > "
                                    ":first-child')].map(each => each.textContent).join()") ==
              figure);
    }
    page.box.remove("figures/b.en.svg");
    CHECK(page.comes_to("$('h1').textContent == 'b' && !document.images.length && "
                        "$('#panes').dataset.empty.includes('no figure named b')"));
}

} // namespace figrender::test
