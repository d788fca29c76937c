// What dot is given, and what it may open.

#include "base/strings.hpp"
#include "support/catch.hpp"
#include "support/reading.hpp"
#include "support/samples.hpp"

using namespace figrender;
using namespace figrender::test;

namespace {

Files with_graphs_on(Files files, const std::string& more_settings = "") {
    files["figrender.toml"] = more_settings + "\n[graphviz]\nrender = true";
    return files;
}

const std::string red_square = "<svg xmlns='http://www.w3.org/2000/svg' width='40' height='40'>\n"
                               "<rect width='40' height='40' fill='#f00'/></svg>";

} // namespace

TEST_CASE("a graph is read in its own charset, and so are its messages") {
    const std::string settings = GENERATE("", "encoding = 'gb18030'");
    const Sandbox box(with_graphs_on(
        {{"figures/a.en.dot", "digraph { charset=latin1; a [label=\"Cr\xE8me\"]; \"th\xE9\" }"},
         {"figures/a.zh.po", catalog_of({{"Crème", "奶油"}, {"thé", "thé"}})},
         {"figures/b.dot", "graph { graph [charset=\"Big-5\"]; \"\xB3\x5C\xA5\x69\" }"},
         {"figures/c.dot", "graph { charset=\"ISO-8859-1\"; \"Crème\" }"}},
        settings));
    CHECK(box.build().errors.empty());
    CHECK(labels_of(box.read("docs/img/a.svg")) == Texts{"Crème", "thé"});
    CHECK(labels_of(box.read("docs/img/a.zh.svg")) == Texts{"奶油", "thé"});
    CHECK(shows(box.read("docs/img/b.svg"), "許可"));
    CHECK(shows(box.read("docs/img/c.svg"), "Crème"));
    CHECK(box.figrender({"check"}).status == 0);
    CHECK(box.figrender({"verify"}).status == 0);
    CHECK_THAT(box.figrender({"lint"}).errors, !Has("UTF-8"));
}

TEST_CASE("an image outside the project is refused, however it is named") {
    const Sandbox box(with_graphs_on({}));
    const std::string file = box.outside() / "far.svg";
    write_file(file, "<?xml version=\"1.0\"?>\n<svg width=\"40\" height=\"40\"/>");
    const Texts plain{"a [image=<" + file + ">]",
                      "a [shape=epsf, shapefile=<" + file + ">]",
                      "node [image= /* */ \"\" + <" + file + ">]; a",
                      "a [<im> + \"age\"=\"" + file + "\"]",
                      "a [label=<<table><tr><td><IMG src='" + file + "'/></td></tr></table>>]",
                      "imagepath=\"" + box.outside().string() + "\"; a [image=\"far.svg\"]"};
    // dot reads `1image` as two words and figrender as one, so only dot's own limit stops these.
    const Texts unseen{"a [width=1image=\"" + file + "\"]",
                       "a [width=1image=\"" + file + "\"]; b [image=\"_near.svg\"]",
                       "a [shape=epsf, width=1shapefile=\"" + file + "\"]"};
    box.write("figures/_near.svg", red_square);
    std::size_t count = 0;
    for (const Texts& statements : {plain, unseen})
        for (const std::string& statement : statements)
            box.write("figures/" + std::to_string(count++) + ".dot",
                      "graph {\n" + statement + "\n}");
    const std::string errors = box.figrender().errors;
    for (std::size_t i = 0; i < count; ++i)
        CHECK_THAT(errors, Has(std::to_string(i) + ".dot:2: error: " +
                               (i < plain.size() ? file + " is outside" : "dot may not open")));
    CHECK_FALSE(box.has("docs"));
}

TEST_CASE("an SVG image needs no XML declaration, and its line ends do not matter") {
    const Sandbox box(with_graphs_on(
        {{"figures/_icons/_bare.svg", red_square},
         {"figures/_box.svg", "<svg viewBox='0 0 90 30' width='100%'><circle r='9'/></svg>"},
         {"figures/a.dot",
          "graph { imagepath=_icons; a [image=<_bare> + \".svg\"]\n"
          "b [label=<<table><tr><td><img src='_box.svg'/></td></tr></table>>] }"}}));
    CHECK(box.build().errors.empty());
    CHECK_THAT(box.read("docs/img/a.svg"), Has("#f00") && Has("<circle"));
    box.write("figures/_icons/_bare.svg", replace_all(red_square, "\n", "\r\n"));
    CHECK(box.figrender({"check"}).status == 0);
    CHECK(box.figrender({"verify"}).status == 0);
}

TEST_CASE("what dot would leave out, or not explain, is an error with a hint") {
    const std::string table = "<table><tr><td>x</td></tr></table>";
    const std::map<std::string, std::string> hints{
        {"a [label=<<font point-size='9'>" + table + "</font> >]", "the space after </font>"},
        {"a [label=< <b>" + table + "</b>>]", "the space before <b>"},
        {"a [label=<<table><tr><td> <img src='_a.png'/></td></tr></table>>]", "space before <img>"},
        {"a [label=<אחת <b>two</b>>]", "one style"},
        {"a [image=\"_a.png\"]", "damaged"},
        {"stylesheet=\"a.css\"", "own attributes"}};
    for (const auto& [statement, hint] : hints) {
        const Sandbox box(with_graphs_on({{"figures/_a.png", "this is no picture at all"},
                                          {"figures/a.dot", "graph {\n" + statement + "\n}"}}));
        CHECK_THAT(box.figrender().errors, Has("figures/a.dot:2: error") && Has(hint));
    }
}

TEST_CASE("a layout that would start by chance has a seed") {
    const auto graph = [](const std::string& settings) {
        return "graph { " + settings + "; a -- b -- c -- a -- d -- e }\n";
    };
    const Sandbox box(
        with_graphs_on({{"figures/a.dot",
                         graph("layout=neato; start=random") + graph("layout=neato; start=1") +
                             graph("layout=neato; start=any") + graph("layout=neato; start=2") +
                             graph("layout=fdp; start=regular") + graph("layout=fdp; start=1")}}));
    box.build();
    const std::string seeded = box.read("docs/img/a-2.svg");
    CHECK(box.read("docs/img/a.svg") == seeded);
    CHECK(box.read("docs/img/a-3.svg") == seeded);
    CHECK(box.read("docs/img/a-4.svg") != seeded);
    CHECK(box.read("docs/img/a-5.svg") == box.read("docs/img/a-6.svg"));
}
