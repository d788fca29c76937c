#include "base/strings.hpp"
#include "review/report.hpp"
#include "support/browser.hpp"
#include "support/catch.hpp"
#include "text/font_set.hpp"

namespace figrender::test {
namespace {

using review::Change;
using review::Labels;

std::string figure(const std::string& body, const std::string& width = "200") {
    return "<svg xmlns='http://www.w3.org/2000/svg' width='" + width + "' height='60'>" + body +
           "</svg>";
}

std::string label(const std::string& text) {
    return "<text y='20'>" + escape_markup(text) + "</text>";
}

Change change_between(std::optional<std::string> before, std::optional<std::string> after,
                      const std::string& path = "a.svg") {
    static const FontSet fonts;
    return review::examine({path, "a.puml", "zh", std::move(before), std::move(after)}, fonts);
}

} // namespace

TEST_CASE("a label is a line of text, however it was cut up") {
    const auto word = [](const char* x, const char* y, const std::string& text) {
        return std::string("<text font-size='10' textLength='20' x='") + x + "' y='" + y + "'>" +
               text + "</text>";
    };
    CHECK(review::labels_of(figure(word("0", "9", "检查") + word("20", "9", "形状") +
                                   word("43", "9", "now") + word("100", "9", "far") +
                                   word("120", "30", "below"))) ==
          Labels{"检查形状 now", "far", "below"});
    CHECK(review::labels_of(figure("<text><title>tip</title><tspan x='0'>a\u00A0 <tspan>b</tspan>"
                                   "</tspan><tspan x='0'> c </tspan></text><text> </text>")) ==
          Labels{"a b", "c"});
}

TEST_CASE("changed labels count repeats and ignore order") {
    CHECK(review::labels_missing_from({"b", "a"}, {"a", "a", "c", "b"}) == Labels{"a", "c"});
}

TEST_CASE("each kind of change is told apart") {
    const std::string plain = figure(label("Pay"));
    CHECK(describe(change_between(std::nullopt, plain)) == "added");
    CHECK(describe(change_between(plain, std::nullopt)) == "removed");
    CHECK(describe(change_between(plain, figure("<g>" + label("Pay") + "</g>"))) ==
          "bytes changed, picture the same");
    CHECK(describe(change_between(plain, figure(label("Pay"), "300"))) ==
          "changed, from 200 × 60 to 300 × 60");
    CHECK(describe(change_between(figure(""), figure("<rect width='50' height='60'/>"))) ==
          "changed, 25% of the pixels");

    const Change reworded = change_between(plain, figure(label("付款")));
    CHECK(reworded.removed_labels == Labels{"Pay"});
    CHECK(reworded.added_labels == Labels{"付款"});
}

TEST_CASE("a version that cannot be drawn is named, and the other is still shown") {
    const Change change = change_between("<<<<<<< HEAD\n", figure(label("Pay")));
    CHECK(change.kind == Change::Kind::changed);
    REQUIRE(change.problems.size() == 1);
    CHECK_THAT(change.problems[0], Has("the old version cannot be drawn"));
    CHECK(change.after.has_value());
    CHECK(change.added_labels.empty());
}

TEST_CASE("the page stands alone, runs nothing, and keeps labels as text") {
    const std::string markup = "<img src=x onerror=\"document.title='ran'\">&amp;";
    const review::Report report{
        "<b>main</b>",
        "0123456789abcdef",
        {change_between(figure(label("Pay")), figure(label(markup)), markup + ".svg"),
         change_between(figure("<script>top.document.title='ran'</script>"), figure(label("New")))},
        1};
    const TemporaryFolder folder;
    write_file(folder.path() / "index.html", to_html(report));
    Browser browser;
    browser.open_file(folder.path() / "index.html");

    CHECK(browser.evaluate("document.title") == "2 figures differ: 2 changed");
    CHECK(browser.evaluate("document.querySelector('.labels ins').textContent") == markup);
    CHECK(browser.evaluate("document.querySelector('h2').textContent") == markup + ".svg");
    CHECK(browser.evaluate("document.querySelectorAll('script, svg, b').length") == "0");
    CHECK(browser.evaluate("[...document.images].map(i => i.src.slice(0, 5) + i.naturalWidth)") ==
          R"(["data:200","data:200","data:400","data:200","data:200","data:400"])");
    CHECK_THAT(browser.evaluate("document.body.innerText"), Has("1 source is stale"));
}

TEST_CASE("the summary keeps names and labels inside code") {
    const Change change{
        .path = "`a`\n# b.svg", .removed_labels = {"```"}, .added_labels = {"@team <b>[x](y)"}};
    CHECK(review::to_markdown({"main", "0123456789abcdef", {change}}) ==
          "<!-- written by figrender diff -->\n"
          "### 1 figure differs: 1 changed\n\n"
          "Compared with `main` (0123456789ab).\n\n"
          "- `` `a` # b.svg ``: changed\n"
          "  ````diff\n"
          "  - ```\n"
          "  + @team <b>[x](y)\n"
          "  ````\n");
}

TEST_CASE("the summary of a huge change fits in a comment and says what it leaves out") {
    const Change change{.path = "a.svg", .added_labels = Labels(50, std::string(1000, 'x'))};
    const std::string summary = review::to_markdown({"main", "0123", std::vector(100, change)});
    CHECK(summary.size() < 65'536);
    CHECK_THAT(summary, Has("and 30 more\n") && Has("- and 91 more in the full report\n"));
}

} // namespace figrender::test
