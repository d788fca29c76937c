// Words that a figure shows although no label of its source holds them.

#include "cli/catalogs.hpp"
#include "support/catch.hpp"

using namespace figrender;
using namespace figrender::test;

namespace {

std::string gantt(const std::string& settings) {
    return "@startgantt\n" + settings +
           "\nProject starts 2026-02-02\n[1] lasts 20 days\n[2] lasts 20 days\n"
           "[2] starts at [1]'s end\n@endgantt\n";
}

std::string c4(const std::string& library, const std::string& legend) {
    return uml("!include " + library + "\nPerson(a, \"1\")\nSystem_Boundary(b, \"2\") {\n" +
               "Container(c, \"3\")\n}\nSystem_Ext(d, \"4\")\n" + legend);
}

std::string words_in(const Sandbox& box, const std::string& output) {
    return join(labels_of(box.read("docs/img/" + output)), "|");
}

} // namespace

TEST_CASE("a new catalog gives a Gantt chart the calendar of its language") {
    const Sandbox box(Files{{"figrender.toml", "languages = ['en', 'zh', 'de']"},
                            {"figures/days.en.puml", gantt("")},
                            {"figures/weeks.en.puml", gantt("printscale weekly")},
                            {"figures/back.zh.puml", gantt("language zh")}});
    for (const char* language : {"en", "zh", "de"})
        box.build({"translate", "--to", language}, without_tools());
    CHECK(box.build().errors.empty());
    CHECK(box.figrender({"lint"}).status == 0);
    CHECK_THAT(words_in(box, "days.svg"), Has("|Th|") && Has("February 2026"));
    CHECK_THAT(words_in(box, "days.zh.svg"), Has("|四|") && Has("二月 2026") && !Has("Th"));
    CHECK_THAT(words_in(box, "days.de.svg"), Has("|Do|") && Has("Februar 2026"));
    CHECK_THAT(words_in(box, "weeks.zh.svg"), Has("2月") && !Has("Feb"));
    CHECK(words_in(box, "back.svg") == words_in(box, "days.svg"));
}

TEST_CASE("a chart with no dates, or that chooses its own language, has no calendar messages") {
    const Sandbox box(
        Files{{"figures/a.en.puml", "@startgantt\n[1] lasts 2 days\n@endgantt\n"},
              {"figures/b.en.puml", gantt("!if $figrender_lang == \"zh\"\nlanguage zh\n!endif")}});
    CHECK_THAT(box.build({"translate", "--to", "zh"}).output,
               Has("a.zh.po: 0 messages") && Has("b.zh.po: 0 messages"));
}

TEST_CASE("a catalog translates both of C4's legends, and the types of its boundaries") {
    const std::string legend = GENERATE("SHOW_LEGEND()", "LAYOUT_WITH_LEGEND()");
    const Sandbox box(Files{{"figures/a.en.puml", c4("<C4/C4_Container>", legend)}});
    box.build({"translate", "--to", "zh"}, without_tools());
    CHECK_THAT(box.read("figures/a.zh.po"), Has("external system") && !Has("component"));
    box.write("figures/a.zh.po", translate_all(box.read("figures/a.zh.po"), into_han));
    CHECK(box.build().errors.empty());
    CHECK_THAT(words_in(box, "a.svg"), Has("Legend") && Has("[system]"));
    CHECK_THAT(words_in(box, "a.zh.svg"), Has(into_han("Legend")) && Has(into_han("[system]")));
    CHECK_FALSE(Pattern("[A-Za-z]").find(words_in(box, "a.zh.svg")));
}

TEST_CASE("a copy of C4 in the project is translated as the bundled one is") {
    const Sandbox box(
        Files{{"vendor/C4.puml", "!$PERSON_LEGEND_TEXT ?= \"person\"\n"
                                 "!$PERSON_SHAPE ?= \"person\"\n"},
              {"figures/a.en.puml", uml("!include ../vendor/C4.puml\n"
                                        "a -> b : $PERSON_LEGEND_TEXT $PERSON_SHAPE")},
              {"figures/a.zh.po", entry("person", "人员", "C4")}});
    box.build();
    CHECK(shows(box.read("docs/img/a.zh.svg"), "人员 person"));
}

TEST_CASE("a name that is never declared is translated where it is drawn") {
    const std::string body =
        GENERATE("订单 -> b\nb --> 订单", "[*] --> 订单\n订单 --> b", "订单 *-- b\n订单 : size",
                 "(*) --> 订单\n订单 --> (*)", "!include _shared.zh.iuml",
                 "robust \"1\" as r\nr has 订单,b\n@0\nr is 订单\n@5\nr is b\n@9\nr is 订单");
    const Sandbox box(
        Files{{"figures/a.zh.puml", uml(body)}, {"figures/_shared.zh.iuml", "订单 -> b\n"}});
    box.build({"translate", "--to", "en"});
    for (const char* catalog : {"figures/a.en.po", "figures/_shared.en.po"})
        fill_in(box, catalog, "订单", "The order");
    CAPTURE(body);
    CHECK(box.build().errors.empty());
    CHECK(words_in(box, "a.svg") == replace_all(words_in(box, "a.zh.svg"), "订单", "The order"));
    CHECK_THAT(words_in(box, "a.svg"), Has("The order"));
}

TEST_CASE("an undeclared identifier is not asked for, but can be translated") {
    const Sandbox box(Files{{"figures/a.en.puml", uml("Buyer -> Shop")}});
    CHECK_THAT(box.build({"translate", "--to", "zh"}).output, Has("0 messages"));
    box.write("figures/a.zh.po", entry("Buyer", "买家", "verbatim"));
    CHECK_THAT(box.build({"translate", "--to", "zh"}).output, Has("1 message, 0 empty"));
    box.build();
    CHECK_THAT(words_in(box, "a.zh.svg"), Has("买家") && Has("Shop") && !Has("Buyer"));
}

TEST_CASE("a catalog is complete without added words, but not with an empty one") {
    const Sandbox box(Files{{"figures/a.en.puml", c4("<C4/C4_Container>", "SHOW_LEGEND()")},
                            {"figures/a.zh.po", ""}});
    CHECK(box.build().errors.empty());
    CHECK(box.figrender({"lint"}).status == 0);
    box.build({"translate", "--to", "zh"});
    CHECK_THAT(box.figrender({"lint"}).errors, Has("\"Legend\" has no zh translation"));
}

TEST_CASE("an error in the translation of an added word points into the catalog") {
    const Sandbox box(Files{{"figures/a.en.puml", gantt("")},
                            {"figures/a.zh.po", entry("Mo", "\U0010FFFD", "weekday")}});
    CHECK_THAT(box.figrender().errors, Has("figures/a.zh.po:3: error:") && Has("U+10FFFD"));
}
