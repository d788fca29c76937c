#include "cli/catalogs.hpp"
#include "support/catch.hpp"

using namespace figrender;
using namespace figrender::test;

namespace {

/// What a build says once every message of every source is in Han.
std::string said_in_han(const Sandbox& box) {
    box.build({"translate", "--to", "zh"});
    for (const auto& [path, text] : box.files("figures"))
        if (path.ends_with(".po"))
            box.write("figures/" + path, translate_all(text, into_han));
    return box.build().errors;
}

} // namespace

TEST_CASE(
    "words that no message reaches are named, with their line and the way to translate them") {
    const Sandbox box(
        {{"figures/define.en.puml", uml("!define GREET a -> b : good morning\nGREET")},
         {"figures/data.en.puml", uml("!$d = %load_json(\"data.json\")\na -> b : $d.step")},
         {"figures/data.json", "{\n\"step\": \"check the order\"}"},
         {"figures/rules.en.puml", "@startebnf\ngap = \"any blank\";\n@endebnf"},
         {"figures/qualifier.en.puml", uml("class Shop\nShop [customer number] --> Customer")},
         {"figures/inner.en.puml", uml("a -> b : {{\\nc -> d : inner words\\n}}")},
         {"figures/graph.en.dot", "digraph \"Daily work\" { label=\"\\G\"; a }"},
         {"figrender.toml", "[graphviz]\nrender = true"}});
    const std::string said = said_in_han(box);
    CHECK_THAT(said, Has("figures/define.en.puml:2:24: warning: \"good morning\" is still drawn") &&
                         Has("!if $figrender_lang == \"zh\""));
    CHECK_THAT(said, Has("figures/data.json:2:10: warning: \"check the order\""));
    for (const char* words : {"any blank", "customer number", "inner words", "Daily work"})
        CHECK_THAT(said, Has(std::string(words) + "\""));

    const RunResult lint = box.figrender({"lint"}, without_tools());
    CHECK(lint.status == 0);
    CHECK_THAT(lint.errors, Has("\"good morning\"") && Has("[not-reached]"));
}

TEST_CASE("keywords, code, identifiers and what an author chose for the language are not named") {
    const Sandbox box(
        {{"figures/a.en.puml",
          uml("!define CALL a -> b : getOrder(id)\n!define VALUE a -> b : max_size\n"
              "!if $figrender_lang == \"zh\"\n!define BRAND Acme Cloud\n!else\n"
              "!define BRAND Acme\n!endif\n"
              "alt paid\nCALL\nVALUE\nelse\nloop\nBuyer -> Shop : BRAND\nend\nend\n"
              "note left\n<code>\nprint the order\n</code>\nend note")},
         {"figures/c.en.puml", uml("create Robot\na -> Robot : [[https://example.org]]")},
         {"figures/d.en.puml", "@startregex\n(one|two) more\n@endregex"},
         {"figures/b.en.puml", uml("class Order <<entity>> {\nsize : int\n}")}});
    for (const char* name : {"a", "b", "c", "d"})
        box.write("figures/" + std::string(name) + ".zh.po", "");
    CHECK_THAT(said_in_han(box), !Has("warning"));
}

TEST_CASE("a label that is kept or still to be translated is accounted for") {
    const Sandbox box({{"figures/a.en.puml", uml("a -> b : Acme Cloud\nb -> a : the reply")},
                       {"figures/a.zh.po", entry("Acme Cloud", "Acme Cloud")}});
    CHECK_THAT(box.build().errors, Has("[untranslated]") && !Has("[not-reached]"));
}

TEST_CASE("a superscript of a label that is kept is accounted for") {
    const Sandbox box({{"figures/a.en.puml", uml("a -> b : m<sup>new</sup>")},
                       {"figures/a.zh.po", entry("m<sup>new</sup>", "m<sup>new</sup>")},
                       {"figures/b.fig.yaml",
                        "markup: true\nlayers: [{rows: [[b]]}]\nboxes: {b: {title: 'm^{new}'}}"},
                       {"figures/b.zh.po", entry("m^{new}", "m^{new}")}});
    CHECK_THAT(box.build().errors, !Has("[not-reached]"));
}

TEST_CASE("from Chinese, Han that is left is named, and a comment switches that off") {
    const std::string body = "!define GREET a -> b : 早上好\nGREET\n买家 -> b : 下单 order form";
    const Sandbox box(
        {{"figures/a.zh.puml", uml(body)}, {"figures/a.en.po", entry("下单 order form", "order")}});
    CHECK_THAT(box.build().errors, Has("\"早上好\"") && Has("\"买家\"") &&
                                       Has("`figrender translate --to en`, which lists it"));
    box.write("figures/a.zh.puml", uml("' figrender-ignore not-reached\n" + body));
    box.build();
    CHECK_THAT(box.figrender({"lint"}).errors, !Has("\"早上好\"") && Has("\"买家\""));
}

TEST_CASE("PlantUML itself tells when a translation changes the diagram") {
    // No reader sees the name in the macro, so the arrow would lead to a second component.
    const Sandbox box(
        {{"figures/a.en.puml", uml("!define LINK(x) [a] --> [x desk]\n[a] --> [b] : first\n[Order "
                                   "desk]\nLINK(Order)\n[b] --> [a] : last")},
         {"figures/a.zh.po",
          entry("first", "一") + entry("Order desk", "柜台") + entry("last", "末")}});
    const RunResult result = box.figrender();
    CHECK(result.status == 1);
    CHECK_THAT(
        result.errors,
        Has("figures/a.zh.po:5: error: with this translation PlantUML builds another diagram"));
    CHECK_FALSE(box.has("docs/img/a.zh.svg"));
}

TEST_CASE("prose is named in capitals too, and Han in any font") {
    const Sandbox box(
        {{"figures/a.en.puml",
          uml("!define A a -> b : PAYMENT FAILED\n!define B a -> b : remove item(s)\nA\nB")},
         {"figures/a.zh.po", ""},
         {"figures/b.zh.puml",
          uml("skinparam defaultFontName Monospaced\n!define G a -> b : 早上好\nG")},
         {"figures/b.en.po", ""}});
    CHECK_THAT(box.build().errors,
               Has("\"PAYMENT FAILED\"") && Has("\"remove item(s)\"") && Has("\"早上好\""));
}
