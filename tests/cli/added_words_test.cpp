// Words whose translations PlantUML swaps in as it draws.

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

std::string c4(const std::string& legend) {
    return uml("!include <C4/C4_Container>\nPerson(a, \"1\")\nSystem_Boundary(b, \"2\") {\n"
               "AddProperty(\"5\", \"6\")\nContainer(c, \"3\")\n}\nSystem_Ext(d, \"4\")\n" +
               legend);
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

TEST_CASE("the calendar of an unknown language is left to the translator") {
    const Sandbox box(
        Files{{"figrender.toml", "languages = ['en', 'tlh']"}, {"figures/a.en.puml", gantt("")}});
    CHECK_THAT(box.build({"translate", "--to", "tlh"}).output, Has("31 messages, 31 empty"));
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
    const Sandbox box(Files{{"figures/a.en.puml", c4(legend)}});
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
    CHECK_THAT(box.build({"translate", "--to", "zh"}).output,
               Has("0 messages") && Has("left as written: 2 names"));
    CHECK_THAT(box.build({"translate", "--to", "zh", "--names"}).output,
               Has("2 messages") && !Has("left as written"));
    fill_in(box, "figures/a.zh.po", "Buyer", "买家");
    CHECK_THAT(box.build({"translate", "--to", "zh"}).output, Has("1 message to translate"));
    box.build();
    CHECK_THAT(box.read("docs/img/a.zh.svg"), Has("<title>买家</title>"));
    CHECK_THAT(words_in(box, "a.zh.svg"), Has("买家") && Has("Shop") && !Has("Buyer"));
}

TEST_CASE("a text that other lines refer to is translated, and they still find it") {
    const auto [body, message] = GENERATE(table<std::string, std::string>({
        {"class 1 {\n-size\n-金额 : int\n}\nnote right of 1::金额\n2\nend note", "金额 : int"},
        {"map 1 {\n2 => 3\n金额 => 4\n}\n1::金额 --> 5", "金额"},
        {"class 1 <<金额>>\nhide <<金额>> circle", "金额"},
        {"class 金额.1", "金额"},
        {"!procedure $send($a)\n$a -> 1\n!endprocedure\n$send(\"金额\")\n$send(\"金额\")", "金额"},
        {"!define SEND(a) a -> 1\nparticipant 金额\nSEND(\"金额\")", "金额"},
        {"!define SEND(a, text) a -> 1 : text\nSEND(2, 金额)", "金额"},
        {"class 1<金额>", "金额"},
        {"start\ncard 金额 {\n:1;\n}", "金额"},
        {"component 金额\n[金额] --> [1]", "金额"},
        {"!include <C4/C4_Context>\nAddElementTag(\"金额\", $bgColor=\"red\")\n"
         "System(a, \"1\", $tags=\"金额\")\nSHOW_LEGEND($details=None())",
         "金额"},
    }));
    const std::string translation = "The sum (net)";
    const Sandbox box(
        Files{{"figures/a.zh.puml", uml(body)}, {"figures/a.en.po", entry(message, translation)}});
    CAPTURE(body);
    CHECK(box.build().errors.empty());
    CHECK(words_in(box, "a.svg") == replace_all(words_in(box, "a.zh.svg"), message, translation));
    CHECK_THAT(words_in(box, "a.svg"), Has(translation));
    CHECK(elements_in(box.read("docs/img/a.svg")) == elements_in(box.read("docs/img/a.zh.svg")));
    CHECK(shapes_in(box.read("docs/img/a.svg")) == shapes_in(box.read("docs/img/a.zh.svg")));
}

TEST_CASE("a network keeps its address, and a description its comma") {
    const Sandbox box(
        Files{{"figures/a.zh.puml", "@startnwdiag\nnetwork 外网 {\naddress = \"10.0.0.0\"\n"
                                    "a [description = \"网页\"]\n}\n@endnwdiag\n"},
              {"figures/a.en.po", entry("外网", "Outside") + entry("网页", "Web, front")}});
    box.build();
    CHECK(words_in(box, "a.svg") == "Outside|10.0.0.0|Web, front");
}

TEST_CASE("a key keeps its highlight, and data its punctuation") {
    const std::string catalog = entry("Area", "Ville/l'état") + entry("North", "Zone #1");
    const Sandbox box(Files{
        {"figrender.toml", "languages = ['en', 'fr']"},
        {"figures/a.en.puml", "@startjson\n#highlight \"Area\"\n{\"Area\": \"North\"}\n@endjson\n"},
        {"figures/b.en.puml", "@startyaml\n#highlight \"Area\"\nArea: North\n@endyaml\n"},
        {"figures/a.fr.po", catalog},
        {"figures/b.fr.po", catalog}});
    box.build();
    for (const std::string name : {"a", "b"}) {
        CHECK(words_in(box, name + ".fr.svg") == "Ville/l'état|Zone #1");
        CHECK(shapes_in(box.read("docs/img/" + name + ".fr.svg")) ==
              shapes_in(box.read("docs/img/" + name + ".svg")));
    }
}

TEST_CASE("a translation that is spelt like a name is not translated again") {
    const Sandbox box(Files{{"figures/a.en.puml", uml("class Client\nClient -- link : Customer")},
                            {"figures/a.zh.po", entry("Client", "客户端", "verbatim") +
                                                    entry("link", "1", "verbatim") +
                                                    entry("Customer", "Client")}});
    box.build();
    CHECK(words_in(box, "a.zh.svg") == "C|客户端|C|1|Client");
    CHECK(elements_in(box.read("docs/img/a.zh.svg")) == elements_in(box.read("docs/img/a.svg")));
}

TEST_CASE(
    "an argument that names an element of another file is translated in that file's catalog") {
    const Sandbox box(Files{{"figures/a.zh.puml", uml("!include _shared.zh.iuml\n$call(\"网关\")")},
                            {"figures/_shared.zh.iuml",
                             "participant 网关\n!procedure $call($a)\n1 -> $a\n!endprocedure\n"},
                            {"figures/_shared.en.po", entry("网关", "Gateway")},
                            {"figures/a.en.po", entry("网关", "Gateway")}});
    CHECK_THAT(box.figrender().errors, Has("a.en.po:2: error:") && Has("in figures/_shared.en.po"));
    box.write("figures/a.en.po", entry("网关", "网关"));
    box.build();
    CHECK(words_in(box, "a.svg") == "Gateway|Gateway|1|1");
}

TEST_CASE("twins that differ in their bare names can be folded") {
    const std::string from = GENERATE("en", "zh");
    const Sandbox box(
        Files{{"figures/a.en.puml", uml("actor Buyer\nBuyer -> Shop : pay\nactivate Shop")},
              {"figures/a.zh.puml", uml("actor 买家\n买家 -> 商店 : 付款\nactivate 商店")}});
    CHECK_THAT(box.build({"translate", "--fold", "--from", from}).output, Has("1 folded"));
}

TEST_CASE("a catalog is complete without added words, but not with an empty one") {
    const Sandbox box(Files{{"figures/a.en.puml", c4("SHOW_LEGEND()")}, {"figures/a.zh.po", ""}});
    CHECK_THAT(box.build().errors,
               Has("\"Legend\"") && Has("[not-reached]") && !Has("[untranslated]"));
    CHECK(box.figrender({"lint"}).status == 0);
    box.build({"translate", "--to", "zh"});
    CHECK_THAT(box.figrender({"lint"}).errors, Has("\"Legend\" has no zh translation"));
}

TEST_CASE("an error in the translation of an added word points into the catalog") {
    const Sandbox box(Files{{"figures/a.en.puml", gantt("")},
                            {"figures/a.zh.po", entry("Mo", "\U0010FFFD", "weekday")}});
    CHECK_THAT(box.figrender().errors, Has("figures/a.zh.po:3: error:") && Has("U+10FFFD"));
}
