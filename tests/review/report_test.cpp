#include "base/strings.hpp"
#include "review/report.hpp"
#include "support/browser.hpp"
#include "support/catch.hpp"
#include "text/font_set.hpp"

namespace figrender::test {
namespace {

using review::Change;
using Texts = std::vector<std::string>;

std::string figure(const std::string& body, const std::string& width = "200") {
    return "<svg xmlns='http://www.w3.org/2000/svg' width='" + width + "' height='60'>" + body +
           "</svg>";
}

std::string label(const std::string& text) {
    return "<text y='20'>" + escape_markup(text) + "</text>";
}

const FontSet& review_fonts() {
    static const FontSet fonts;
    return fonts;
}

Change change_between(std::optional<std::string> before, std::optional<std::string> after,
                      const std::string& path = "a.svg") {
    return review::examine({path, "a.puml", "zh", std::move(before), std::move(after)},
                           review_fonts());
}

Texts labels_in(const std::string& svg) {
    Texts texts;
    for (const review::Label& each :
         review::contents_of(raster::outline_picture(svg, review_fonts())).labels)
        texts.push_back(each.text);
    return texts;
}

Texts edits_in(const Change& change) {
    Texts texts;
    for (const review::Edit& edit : change.edits)
        texts.push_back(describe(edit) + ' ' + edit.before.text + '|' + edit.after.text);
    return texts;
}

/// One label on each line.
std::string list(const Texts& labels) {
    std::string body;
    for (std::size_t i = 0; i < labels.size(); ++i)
        body +=
            "<text font-size='6' y='" + std::to_string(10 + 12 * i) + "'>" + labels[i] + "</text>";
    return figure(body);
}

} // namespace

TEST_CASE("a label is a line of text, however it was cut up") {
    const auto word = [](const char* x, const char* y, const std::string& text) {
        return std::string("<text font-size='10' textLength='20' x='") + x + "' y='" + y + "'>" +
               text + "</text>";
    };
    CHECK(labels_in(figure(word("0", "9", "检查") + word("20", "9", "形状") +
                           word("43", "9", "now") + word("100", "9", "far") +
                           word("120", "30", "below"))) == Texts{"检查形状 now", "far", "below"});
    CHECK(labels_in(figure("<text><title>tip</title><tspan x='0' y='20'>a\u00A0 <tspan>b</tspan>"
                           "</tspan><tspan x='0' y='40'> c </tspan></text><text> </text>")) ==
          Texts{"a b", "c"});
}

TEST_CASE("a label that changes its turn is an edit, and of two alike the right one is") {
    CHECK(edits_in(change_between(list({"a", "b", "c"}), list({"c", "a", "b"}))) ==
          Texts{"label moved c|c"});
    CHECK(edits_in(change_between(list({"a", "b", "c"}), list({"c", "b", "a"}))) ==
          Texts{"label swapped a|c", "label swapped c|a"});
    const Change repeated = change_between(list({"ok", "b", "ok"}), list({"b", "ok"}));
    REQUIRE(edits_in(repeated) == Texts{"label removed ok|"});
    CHECK(repeated.edits[0].before.place.y < 10);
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
          "changed: 1 shape added");
    CHECK(describe(change_between(figure("<rect width='100' height='60'/>"),
                                  figure("<rect width='50' height='60'/>"))) ==
          "changed, 25% of the pixels");

    const Change reworded = change_between(plain, figure(label("付款")));
    CHECK(describe(reworded) == "changed: 1 label reworded");
    CHECK(edits_in(reworded) == Texts{"label reworded Pay|付款"});
}

TEST_CASE("what has no name is still said to differ, and shown") {
    const auto bent = [](const std::string& word, const std::string& cap) {
        return figure(label(word) +
                      "<path d='M100 40H180' stroke='red' stroke-width='9' stroke-linecap='" + cap +
                      "'/>");
    };
    CHECK(describe(change_between(bent("Pay", "butt"), bent("Buy", "butt"))) ==
          "changed: 1 label reworded");
    const Change change = change_between(bent("Pay", "butt"), bent("Buy", "round"));
    CHECK(describe(change) == "changed: 1 label reworded; something else differs too");
    CHECK_THAT(review::to_html({"main", "0", {change}}),
               Has("Changed pixels") && !Has("<details>"));
    CHECK(describe(change_between(figure(label("Pay") + "<rect y='30' width='50' height='9'/>"),
                                  figure(label("Buy") + "<rect y='30' width='70' height='9'/>"))) ==
          "changed: 1 label reworded; other parts moved or changed size");
}

TEST_CASE("one edit hides no other") {
    const auto framed = [](const std::string& fill, const std::string& inner) {
        return figure("<rect x='5' y='5' width='90' height='50' fill='" + fill + "'/>" + inner);
    };
    const auto tally = [&](const std::string& before, const std::string& after) {
        return describe(change_between(framed("red", before), framed("teal", after)));
    };
    CHECK(tally("<path d='M20 10H50L35 40z'/>", "<path d='M20 40H50L35 10z'/>") ==
          "changed: 1 shape restyled, 1 shape recoloured");
    CHECK_THAT(tally("<path d='M20 25L30 40L50 10' fill='none' stroke='#000'/>",
                     "<path d='M20 10L50 40M20 40L50 10' fill='none' stroke='#000'/>"),
               Has("something else differs too"));
    CHECK_THAT(tally("<text x='9' y='30' font-size='12'>Pay</text>",
                     "<text x='9' y='30' font-size='20'>Pay</text>"),
               Has("1 label restyled"));
    CHECK_THAT(tally("<text x='9' y='30'>Pay</text>",
                     "<text x='9' y='30' text-decoration='line-through'>Buy</text>"),
               Has("1 label reworded, 1 label restyled"));
}

TEST_CASE("a line that is taken out of a drawn list rewords no other") {
    const auto boxed = [](const Texts& lines) {
        return replace_all(list(lines), "</svg>",
                           "<g fill='none' stroke='black'><rect width='60' height='58'/><rect "
                           "x='90' width='60' height='58'/></g></svg>");
    };
    CHECK(edits_in(change_between(boxed({"Parse", "Check", "Lower", "Emit"}),
                                  boxed({"Check", "Lower", "Emit"}))) ==
          Texts{"label removed Parse|"});
}

TEST_CASE("a long arrow is shown at both its ends") {
    const std::string boxes = "<g fill='none' stroke='black'><rect x='5' y='5' width='60' "
                              "height='40'/><rect x='2900' y='5' width='60' height='40'/></g>"
                              "<text x='15' y='30'>Here</text><text x='2910' y='30'>There</text>";
    const Change change =
        change_between(figure(boxes, "3000"),
                       figure(boxes + "<path d='M65 25H2890' fill='none' stroke='black'/><path "
                                      "d='M2890 20L2900 25L2890 30z'/>",
                              "3000"));
    REQUIRE(edits_in(change) == Texts{"arrow added |Here → There"});
    CHECK_THAT(review::to_html({"main", "0", {change}}),
               Has("background-position:0.00% ") && Has("background-position:100.00% "));
}

TEST_CASE("a version that cannot be drawn is named, and the other is still shown") {
    const Change change = change_between("<<<<<<< HEAD\n", figure(label("Pay")));
    CHECK(change.kind == Change::Kind::changed);
    REQUIRE(change.problems.size() == 1);
    CHECK_THAT(change.problems[0], Has("the old version cannot be drawn"));
    CHECK(change.after.has_value());
    CHECK(change.edits.empty());
}

TEST_CASE("the page stands alone, runs nothing, and keeps labels as text") {
    const std::string markup = "<img src=x onerror=\"document.title='ran'\">&amp;";
    const review::Report report{
        "<b>main</b>",
        "0123456789abcdef",
        {change_between(figure(label("Pay")), figure(label(markup)), markup + ".svg"),
         change_between(figure("<script>top.document.title='ran'</script>"), figure(label("New")))},
        {"stale.puml"}};
    const TemporaryFolder folder;
    write_file(folder.path() / "index.html", to_html(report));
    Browser browser;
    browser.open_file(folder.path() / "index.html");

    CHECK(browser.evaluate("document.title") == "2 figures differ: 2 changed");
    CHECK(browser.evaluate("document.querySelector('.edits ins').textContent") == markup);
    CHECK(browser.evaluate("document.querySelector('h2').textContent") == markup + ".svg");
    CHECK(browser.evaluate("document.querySelectorAll('script, svg, b').length") == "0");
    CHECK(browser.evaluate("[...document.images].map(i => i.src.slice(0, 5) + i.naturalWidth)") ==
          R"(["data:200","data:200","data:400","data:200","data:200","data:400"])");
    CHECK_THAT(browser.evaluate("document.body.innerText"),
               Has("1 source is stale") && Has("stale.puml"));
}

TEST_CASE("the summary keeps names and labels inside code") {
    const Change change{.path = "`a`\n# b.svg",
                        .edits = {{.before = {true, "```"}, .after = {true, "@team <b>[x](y)"}}}};
    CHECK(review::to_markdown({"main", "0123456789abcdef", {change}}) ==
          "<!-- written by figrender diff -->\n"
          "### 1 figure differs: 1 changed\n\n"
          "Compared with `main` (0123456789ab).\n\n"
          "- `` `a` # b.svg ``: changed: 1 label reworded\n"
          "  ````diff\n"
          "  - ```\n"
          "  + @team <b>[x](y)\n"
          "  ````\n");
}

TEST_CASE("the summary of a huge change fits in a comment and says what it leaves out") {
    const Change change{.path = "a.svg",
                        .edits =
                            std::vector(50, review::Edit{.after = {true, std::string(1000, 'x')}})};
    const std::string summary = review::to_markdown({"main", "0123", std::vector(100, change)});
    CHECK(summary.size() < 65'536);
    CHECK_THAT(summary, Has("and 30 more\n") && Has("- and 91 more in the full report\n"));
}

} // namespace figrender::test
