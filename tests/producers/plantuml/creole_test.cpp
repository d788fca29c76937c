#include "producers/plantuml/reading/creole.hpp"
#include "producers/plantuml/reading/escape.hpp"
#include "support/catch.hpp"

#include <random>

using namespace figrender;
using Kind = plantuml::CreoleToken::Kind;

TEST_CASE("each piece of Creole is one token") {
    const auto [markup, kind] = GENERATE(table<std::string, Kind>({
        {"\\n", Kind::line_break},
        {"%newline()", Kind::line_break},
        {"~*", Kind::escaped},
        {"**", Kind::emphasis},
        {"\"\"a ** b\"\"", Kind::code},
        {"[[https://example.org{a tip} the words]]", Kind::link},
        {"https://example.org/a__b", Kind::url},
        {"$order.lines[0]", Kind::variable},
        {"%upper(%trim($name))", Kind::variable},
        {"<math>a < b</math>", Kind::formula},
        {"<img:logo.png>", Kind::embedding},
        {"<U+0024>", Kind::character},
        {"<&heart>", Kind::icon},
        {"<color:#red>", Kind::formatting},
        {"<String>", Kind::other_tag},
    }));
    const std::string label = "前 " + markup + " 后";
    const auto tokens = plantuml::tokenize_creole(label);
    CAPTURE(label);
    REQUIRE(tokens.size() == 3);
    CHECK(tokens[1].written == markup);
    CHECK(tokens[1].kind == kind);
}

TEST_CASE("the tokens of any label make up that label") {
    const std::vector<std::string> pieces{"[[", "]]", "\"\"", "<",   ">", "<b>", "$",
                                          "%",  "(",  ")",    "\\",  "n", "~",   "**",
                                          "中", " ",  "&",    "://", ";"};
    std::mt19937 random(1); // NOLINT(cert-msc32-c,cert-msc51-cpp): the same labels each time.
    for (int round = 0; round < 2000; ++round) {
        std::string label;
        for (int i = 0; i < 12; ++i)
            label += pieces[random() % pieces.size()];
        std::string joined;
        for (const plantuml::CreoleToken& token : plantuml::tokenize_creole(label))
            joined += token.written;
        REQUIRE(joined == label);
        REQUIRE(plantuml::words_of(label).size() == label.size());
    }
}

TEST_CASE("a translation may format its words, and fetches only what its original does") {
    const auto [original, translation, written] =
        GENERATE(table<std::string, std::string, std::string>({
            {"pay", "<b>付</b> **款**", "<b>付</b> **款**"},
            {"pay", "付 %getenv(HOME)", "付 <U+0025>getenv<U+0028>HOME)"},
            {"pay", "付 $total", "付 <U+0024>total"},
            {"pay $total", "$total 已付", "$total 已付"},
            {"pay $total", "付 $total元", "付 $total<U+5143>"},
            {"pay", "付 <img:key.png>", "付 <U+003C>img:key.png>"},
            {"pay", "付 [[https://example.org]]", "付 <U+005B>[https://example.org]]"},
            {"pay", "付\n@enduml", "付\\n<U+0040>enduml"},
            {"pay", "付 /' 款", "付 /<U+0027> 款"},
            {"pay", "付\\", "付<U+005C>"},
        }));
    CHECK(plantuml::escape_label(translation, original, {}) == written);
}

TEST_CASE("the link of a member keeps its tooltip") {
    const std::string translation = "付款() [[[https://example.org{一 二}]]]";
    CHECK(plantuml::escape_label(translation, "pay() [[[https://example.org{a b}]]]",
                                 {.reserved = "{}="}) == translation);
}

TEST_CASE("a translation does not end the quotes or the block that it stands in") {
    CHECK(plantuml::escape_label("说“好\"", "say", {.reserved = "\""}) == "说<U+201C>好<U+0022>");
    CHECK(plantuml::escape_label("一\nend note\n!exit", "one",
                                 {.is_block = true, .indentation = "  "}) ==
          "一\n  <U+0065>nd note\n  <U+0021>exit");
}
