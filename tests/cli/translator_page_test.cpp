#include "cli/catalogs.hpp"
#include "cli/preview_page.hpp"

namespace figrender::test {
namespace {

const std::string zh_catalog = "locale/zh.po";

Files site_to_translate() {
    return {{"figrender.toml", "languages = ['en', 'zh', 'ja']\ncatalog = 'locale/{lang}.po'"},
            {"figures/a.en.svg", boxes({"Done", "Tight", "Unsure", "Open"}, 90)},
            {"figures/b.en.puml", uml("!include _part.iuml\nbuyer -> shop : Done")},
            {"figures/_part.iuml", "buyer -> shop : ask the price\n"},
            {zh_catalog, entry("Done", "完成") + entry("Tight", repeated("长", 60)) + "#, fuzzy\n" +
                             entry("Unsure", "也许") + entry("Open", "")},
            {"locale/ja.po", ""}};
}

/// The page, as a translator uses it.
class TranslatorPage : public Preview {
public:
    explicit TranslatorPage(int width = 1200,
                            std::vector<std::string> options = {"--port", "0", "--edit"})
        : Preview(site_to_translate(), width, std::move(options)) {
        REQUIRE(comes_to("$('#rows').children.length == 4"));
    }

    bool is_at(const std::string& text) {
        return comes_to("$('#original').textContent == '" + text +
                        "' && document.activeElement.id == 'translation'");
    }

    void open_first() {
        browser.press("n", 78);
        REQUIRE(is_at("Open"));
    }

    void save(const std::string& translation, Browser::Held held = Browser::Held::none) {
        browser.evaluate("$('#translation').select()");
        browser.type(translation);
        browser.press("Enter", 13, held);
    }

    bool remarks_on(const std::string& words) {
        return comes_to("$('#remarks').innerText.includes('" + words + "')");
    }

    /// The status of a request to translate "Open", with these headers.
    std::string post(const std::vector<std::string>& headers,
                     const std::string& source = "figures/a.en.svg@zh") {
        std::vector<std::string> command{
            "curl",
            "--silent",
            "--noproxy",
            "*",
            "--output",
            "/dev/null",
            "--write-out",
            "%{http_code}",
            "--header",
            "Content-Type: application/json",
            "--data-binary",
            R"({"source": ")" + source +
                R"(", "row": "figures/a.en.svg\ntext\nOpen", "translation": "开",)"
                R"( "isForThisFigure": false, "was": {"translation": "", "isFuzzy": false}})",
            watcher.url() + "translation"};
        for (const std::string& header : headers)
            command.insert(command.end(), {"--header", header});
        return run({command}).output;
    }

    std::string own_origin() { return "Origin: " + std::string(trim(watcher.url(), "/")); }
    std::string own_token() { return "X-Figrender-Token: " + browser.evaluate("worksheet.token"); }
};

} // namespace

TEST_CASE(
    "the page lists what is to do first, marks a message in both pictures, and takes a click") {
    TranslatorPage page(1200, {"--port", "0"});
    CHECK(page.browser.evaluate(
              "[...$('#rows').children].map(row => row.firstChild.textContent).join()") ==
          "Open,Unsure,Tight,Done");
    page.browser.press("m", 77);
    page.browser.press("ArrowDown", 40);
    REQUIRE(page.comes_to("document.querySelectorAll('.mark.chosen').length == 2"));
    // "Open" is in the last of four boxes.
    for (const std::string pane : {"0", "1"})
        CHECK(page.number(
                  "(mark => mark.offsetTop / mark.parentNode.previousSibling.height)(sheets()[" +
                  pane + "].querySelector('.chosen'))") == Approx(0.84).margin(0.04));

    page.browser.evaluate("var picture = document.images[1].getBoundingClientRect()");
    page.browser.click(page.number("picture.left + picture.width * 55 / 300"),
                       page.number("picture.top + picture.height / 8"));
    CHECK(
        page.comes_to("$('#original').textContent == 'Done' && $('#translation').value == '完成'"));
    CHECK(page.browser.evaluate("$('#translation').readOnly") == "true");
}

TEST_CASE("a whole site is translated by keyboard alone, in three languages, wide or narrow") {
    TranslatorPage page(GENERATE(1200, 700));
    page.open_first();
    CHECK(page.browser.evaluate(
              "[$('#translation'), ...document.querySelectorAll('.mark.chosen')].filter(each => "
              "(box => "
              "box.width && box.right <= innerWidth && box.bottom <= "
              "innerHeight)(each.getBoundingClientRect())).length") == "3");
    const std::string picture = page.browser.evaluate("document.images[1].src");
    page.save("打开");
    REQUIRE(page.is_at("Unsure"));
    REQUIRE(page.watcher.draws("docs/img/a.zh.svg", "打开"));
    CHECK(page.box.read(zh_catalog) ==
          replace_all(site_to_translate().at(zh_catalog), "msgstr \"\"", "msgstr \"打开\""));
    CHECK(page.comes_to("document.images[1].src != '" + picture + "'"));

    page.browser.press("Enter", 13);
    REQUIRE(page.is_at("Tight"));
    page.save(repeated("紧", 50));
    REQUIRE(page.remarks_on("it has 50 characters"));
    page.save("紧");
    REQUIRE(page.is_at("ask the price"));
    page.save("询价");
    CHECK(page.watcher.draws("docs/img/b.zh.svg", "询价"));
    REQUIRE(page.comes_to("$('#to-do').textContent == 'All 2 done'"));
    CHECK(shows(page.box.read("docs/img/a.zh.svg"), "也许"));

    page.browser.press("Escape", 27);
    page.browser.press("t", 84);
    REQUIRE(page.comes_to("$('#to-do').textContent == '2 of 2 to do'"));
    page.browser.press("n", 78);
    REQUIRE(page.is_at("Done"));
    page.save("完了");
    CHECK(page.watcher.draws("docs/img/a.ja.svg", "完了"));
}

TEST_CASE("the Enter that ends a composition does not save, and a rebuild does not end one") {
    TranslatorPage page;
    page.open_first();
    page.browser.evaluate("var saves = 0, plainFetch = fetch; fetch = (url, how) => (saves += "
                          "Boolean(how), plainFetch(url, how))");
    page.browser.compose("dakai");
    page.box.write(zh_catalog, replace_all(page.box.read(zh_catalog), "完成", "好了"));
    REQUIRE(page.comes_to("$('#rows').innerText.includes('好了')"));
    page.browser.press("Enter", 229);
    page.browser.type("打开");
    CHECK(page.browser.evaluate("$('#translation').value") == "打开");
    // As Chromium and Safari each report it.
    for (const std::string how : {"isComposing: true", "keyCode: 229"})
        page.browser.evaluate("$('#translation').dispatchEvent(new KeyboardEvent('keydown', {key: "
                              "'Enter', bubbles: true, " +
                              how + "}))");
    CHECK(page.number("saves") == 0);
    page.browser.press("Enter", 13);
    CHECK(page.watcher.draws("docs/img/a.zh.svg", "打开"));
    CHECK_THAT(page.box.read(zh_catalog), Has("好了"));
}

TEST_CASE("what is typed while a save is slow goes to the next message") {
    TranslatorPage page;
    page.open_first();
    {
        const FolderLock slow(page.box.root(), FolderLock::Mode::exclusive, [] {});
        page.save("打开");
        page.browser.compose("ke");
        page.browser.type("可能");
        page.browser.press("Enter", 13);
        CHECK(page.browser.evaluate("$('#to-do').textContent") == "Saving…");
    }
    CHECK(page.watcher.draws("docs/img/a.zh.svg", "可能"));
    CHECK_THAT(page.box.read(zh_catalog), Has(entry("Unsure", "可能") + entry("Open", "打开")));
}

TEST_CASE("saves that wait in line do not replace a wording that was never shown") {
    TranslatorPage page;
    page.open_first();
    {
        const FolderLock slow(page.box.root(), FolderLock::Mode::exclusive, [] {});
        page.save("我的", Browser::Held::control);
        fill_in(page.box, zh_catalog, "Open", "开启");
        page.browser.type("。");
        page.browser.press("Enter", 13);
        page.browser.type("下一条");
    }
    REQUIRE(page.comes_to(
        "$('#refusals').innerText.includes('Open') && !$('#to-do').innerText.includes('Saving')"));
    CHECK_THAT(page.box.read(zh_catalog), Has(entry("Open", "开启")));
    CHECK(page.is_at("Unsure"));
}

TEST_CASE("the field keeps the focus and its text while the catalog is damaged") {
    TranslatorPage page;
    page.open_first();
    page.browser.type("打");
    const std::string whole = page.box.read(zh_catalog);
    page.box.write(zh_catalog, whole + "msgid");
    REQUIRE(page.comes_to("$('#how').innerText.includes('damaged')"));
    page.box.write(zh_catalog, whole);
    page.browser.type("开");
    page.browser.press("Enter", 13);
    CHECK(page.watcher.draws("docs/img/a.zh.svg", "打开"));
}

TEST_CASE("a refused translation stays in the field with its reason, also after a reload") {
    TranslatorPage page;
    page.open_first();
    page.save("打\U0010FFFD");
    REQUIRE(page.remarks_on("U+10FFFD"));
    CHECK(page.box.read(zh_catalog) == site_to_translate().at(zh_catalog));
    page.load();
    REQUIRE(page.comes_to("$('#rows .refused')"));
    page.open_first();
    CHECK(page.browser.evaluate("$('#translation').value") == "打\U0010FFFD");
}

TEST_CASE("an entry that was changed meanwhile is shown, and replaced only by a second save") {
    TranslatorPage page;
    page.open_first();
    page.browser.type("打开");
    fill_in(page.box, zh_catalog, "Open", "开启");
    REQUIRE(page.watcher.draws("docs/img/a.zh.svg", "开启"));
    page.browser.press("Enter", 13);
    REQUIRE(page.remarks_on("开启"));
    CHECK(page.browser.evaluate("$('#translation').value") == "打开");
    CHECK_THAT(page.box.read(zh_catalog), Has("开启"));
    page.browser.press("Enter", 13);
    CHECK(page.watcher.draws("docs/img/a.zh.svg", "打开"));
}

TEST_CASE("a save goes to the catalog that its entry is in, or to an entry for this figure alone") {
    TranslatorPage page;
    page.box.write("figures/a.zh.po", entry("Open", "开"));

    REQUIRE(page.comes_to(
        "worksheet.rows.some(row => row.isShared) && $('#rows').innerText.includes('开')"));
    const auto choose = [&](const std::string& text) {
        page.browser.evaluate(
            "[...$('#rows').children].find(row => row.firstChild.textContent == '" + text +
            "').click()");
        REQUIRE(page.is_at(text));
    };
    choose("Open");
    page.save("打开", Browser::Held::control);
    REQUIRE(page.watcher.draws("docs/img/a.zh.svg", "打开"));
    CHECK(page.box.read("figures/a.zh.po") == entry("Open", "打开"));
    choose("Done");
    page.browser.evaluate("$('#only-here').click()");
    page.save("办妥", Browser::Held::control);
    REQUIRE(page.watcher.draws("docs/img/a.zh.svg", "办妥"));
    CHECK_THAT(page.box.read(zh_catalog), Has(entry("Done", "完成") + entry("Done", "办妥", "a")));
}

TEST_CASE("only the page that was served can write, and only to a catalog") {
    TranslatorPage page;
    const Files before = page.box.files();
    const std::string token = page.own_token();
    CHECK(page.post({page.own_origin()}) == "403");
    CHECK(page.post({page.own_origin(), token + "0"}) == "403");
    CHECK(page.post({token}) == "403");
    CHECK(page.post({"Origin: http://127.0.0.1:1", token}) == "403");
    CHECK(page.post({"Origin: http://example.org", "Host: example.org", token}) == "403");
    CHECK(page.post({page.own_origin(), token}, "figures/a.en.svg") == "422");

    // A page of another origin cannot read the token.
    write_file(page.box.outside() / "other.html", "<p>");
    page.browser.open_file(page.box.outside() / "other.html");
    const std::string address = "fetch('" + page.watcher.url();
    CHECK(page.browser.evaluate(address + "state').then(() => 'read', () => 'refused')") ==
          "refused");
    CHECK(page.box.files() == before);
    CHECK(page.post({page.own_origin(), token}) == "200");
    CHECK(page.watcher.draws("docs/img/a.zh.svg", "开"));
}

TEST_CASE("a page that missed a restart of watch gets the new token") {
    const Sandbox box(Files{{"figures/a.svg", drawn("a")}});
    const auto version_of = [&](const std::vector<std::string>& options) {
        Watcher watcher(box, options);
        return run({{"curl", "--silent", "--noproxy", "*", "--output", "/dev/null", "--write-out",
                     "%header{x-version}", watcher.url() + "state"}})
            .output;
    };
    CHECK(version_of({"--port", "0"}) == version_of({"--port", "0"}));
    CHECK(version_of({"--port", "0", "--edit"}) != version_of({"--port", "0", "--edit"}));
}

TEST_CASE("without --edit the page has no token, and the server takes no edit") {
    TranslatorPage page(1200, {"--port", "0"});
    const Files before = page.box.files();
    CHECK(page.browser.evaluate("worksheet.token").empty());
    CHECK(page.post({page.own_origin(), page.own_token()}) == "403");
    CHECK(page.box.files() == before);
}

} // namespace figrender::test
