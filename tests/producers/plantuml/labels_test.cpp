#include "support/catch.hpp"
#include "support/reading.hpp"
#include "support/samples.hpp"

using namespace figrender;
using namespace figrender::test;

namespace {

Texts messages_in(const std::string& type, const std::string& body) {
    return asked_for(read_as(".puml", "@start" + type + '\n' + body + "\n@end" + type + '\n'));
}

} // namespace

TEST_CASE("a message is a whole label, and aliases, colours and comments are not messages") {
    CHECK(messages_in("uml", "' a comment\n"
                             "title The **whole** title\n"
                             "actor \"Buyer\" as buyer #red\n"
                             "participant Shop\n"
                             "buyer -> Shop : pay\\nnow\n"
                             "note right\n  first\n    second\nend note") ==
          Texts{"The **whole** title", "Buyer", "pay\\nnow", "first\n  second"});
}

TEST_CASE("a named argument does not shift those that follow it") {
    CHECK(messages_in("uml", "Rel($index=Index()-2, shop, store, \"Saves\")") == Texts{"Saves"});
}

TEST_CASE("syntax that looks like a label is not a message") {
    CHECK(messages_in("uml", "A -- B\n(A, B) .. C\nu -> (buy, sell)") == Texts{"buy, sell"});
    CHECK(messages_in("uml", "a --> b #red;text:blue : uses") == Texts{"uses"});
    CHECK(messages_in("uml", "User o-- Group\nGroup : Vector members()").empty());
    CHECK(messages_in("uml", "create a\n-> a : made") == Texts{"made"});
    CHECK(messages_in("uml", "start\n#blue:(B)\n:$data.rows[0];\nbackward :Warn; (again)\nstop") ==
          Texts{"Warn", "again"});
    CHECK(messages_in("uml", "25 is \"\" : idle\nhighlight :a to :a+5 #Gold;line:Grey : write") ==
          Texts{"idle", "write"});
    CHECK(messages_in("uml", "!define TABLE(x) |x|\nnote as n\nAbove\nTABLE(one)\nend note") ==
          Texts{"Above"});
}

TEST_CASE("links, styles and connectors are no part of a message") {
    CHECK(messages_in("uml", "a -> b [[https://example.org]] : opens") == Texts{"opens"});
    CHECK(messages_in("uml", "note left [[https://example.org]]\nSee\nend note") == Texts{"See"});
    CHECK(messages_in("uml", "0 is Idle #red;line:Aqua").empty());
    CHECK(messages_in("uml", "box \"Front\" <<web>>\nend box") == Texts{"Front"});
    CHECK(messages_in("uml", "start\npartition Pay <<web>> {\n(A)\n}") == Texts{"Pay"});
    CHECK(messages_in("uml", ":Buyer: ^- :Member:\n(a) ^.. (b)") ==
          Texts{"Buyer", "Member", "a", "b"});
    CHECK(messages_in("uml", "database [Orders] as db {\n}") == Texts{"Orders"});
    CHECK(messages_in("uml", "(*) --> iffy\niffy --> if \"Paid?\" as p<<x>> then\nendif") ==
          Texts{"Paid?"});
}

TEST_CASE("words are found beside colours, guards, comments and parameters") {
    CHECK(messages_in("uml", "state a <<x>> #pink;line:red : gone for good") ==
          Texts{"gone for good"});
    CHECK(messages_in("uml", "state 判断 <<choice>>").empty());
    CHECK(messages_in("uml", "group Retry [three times]\nend") == Texts{"Retry", "three times"});
    CHECK(messages_in("uml", "a ..> b : <<包含>>\na ..> c : <<include>>") == Texts{"<<包含>>"});
    CHECK(messages_in("uml", "!procedure $f($who=\"No one yet\")\n:$who;\n!endprocedure") ==
          Texts{"No one yet"});
    CHECK(messages_in("yaml", "Use: \"a # b\" # why\nAlso: plain # why") ==
          Texts{"Use", "a # b", "Also", "plain"});
    CHECK(messages_in("gantt", "[Test] displays on same row as [Plan]") == Texts{"Test", "Plan"});
}

TEST_CASE("spaces that are left out do not change where a message starts and ends") {
    CHECK(messages_in("mindmap", "* <\n**<b>Risks</b>\n**_ Bare") == Texts{"<b>Risks</b>", "Bare"});
    CHECK(messages_in("uml", "box \"Back end\"#LightBlue\nend box") == Texts{"Back end"});
    CHECK(messages_in("uml", ":Buyer:as b\n(Order)as o\n[Shop]as s") ==
          Texts{"Buyer", "Order", "Shop"});
    CHECK(messages_in("uml", "highlight 0 to 50 #Gold:at risk") == Texts{"at risk"});
    CHECK(messages_in("salt", "{\n{T\n+Root\n++ Leaf\n}\n}") == Texts{"Root", "Leaf"});
}

TEST_CASE("a macro that declares a class has members") {
    CHECK(
        messages_in("uml", "!define TABLE(x) entity x\nTABLE(a) {\n昵称 : varchar\nid : int\n}") ==
        Texts{"昵称 : varchar"});
}

TEST_CASE("an arrow of any shape gives its label") {
    const std::string arrow =
        GENERATE("a ->(10) b", "{start} <-> {end}", "a -right(0- b", "a <~RIGHT~> b", "[<[#blue]-a",
                 "a [id: int] --> b", "a ..> () b", "a --_> b");
    CAPTURE(arrow);
    CHECK(messages_in("uml", arrow + " : says: this") == Texts{"says: this"});
    CHECK(messages_in("uml", "(Pay) -right(0- [The shop] : uses") ==
          Texts{"Pay", "The shop", "uses"});
}

TEST_CASE("a parameter is not a message, even without a dollar sign") {
    CHECK(messages_in("uml", "!definelong SEND(a, text)\na -> b : <b>text</b>\nb -> a : got text\n"
                             "!enddefinelong\nc -> d : text") == Texts{"got text", "text"});
    CHECK(messages_in("uml", "!procedure $f($x)\nnote left\nGot\n$x\nend note\n!endprocedure") ==
          Texts{"Got\n$x"});
}

TEST_CASE("an embedded diagram gives its own messages, and the text around it goes on") {
    CHECK(messages_in("uml", "note as n\nAbove\n{{\na -> b : inner\n}}\n{{salt\n{\n[Save]\n}\n}}\n"
                             "Below\nend note\nc -> d : outer") ==
          Texts{"Above", "inner", "Save", "Below", "outer"});
}

TEST_CASE("the older syntax of activity diagrams gives its actions, guards and conditions") {
    CHECK(messages_in("uml", "(*) --> \"Take it\" as t\n--> if \"Paid?\" then\n-->[yes] ===B1===\n"
                             "else\n-left->[no] \"Send\nit back\"\nendif\nt --> (*)") ==
          Texts{"Take it", "Paid?", "yes", "no", "Send\nit back"});
}

TEST_CASE("every type of diagram gives its messages") {
    CHECK(messages_in("uml", "start\nif (in stock?) then (yes)\n:ship\nit;\nendif") ==
          Texts{"in stock?", "yes", "ship\nit"});
    CHECK(messages_in("uml", "class Order {\n  id : int\n  total : sum of the lines\n}") ==
          Texts{"total : sum of the lines"});
    CHECK(messages_in("uml", "[*] --> Idle\nIdle --> Busy : a job arrives") ==
          Texts{"a job arrives"});
    CHECK(messages_in("mindmap", "* Root\n**[#red] A leaf") == Texts{"Root", "A leaf"});
    CHECK(messages_in("gantt", "[Write it] lasts 3 days") == Texts{"Write it"});
    CHECK(messages_in("salt", "{\nName | \"your name\"\n[Save]\n}") ==
          Texts{"Name", "your name", "Save"});
    CHECK(messages_in("chart", "h-axis [First half, 2026]") == Texts{"First half"});
    CHECK(messages_in("uml", "DEV_MYSQL(db, the order store, database)") ==
          Texts{"the order store"});
    CHECK(messages_in("dot", "digraph { a [label=\"Start here\"] }") == Texts{"Start here"});
    CHECK(messages_in("uml", "!include <C4/C4_Context>\n"
                             "Person(user, \"A user\", $descr=\"Buys things\", $tags=\"v1\")") ==
          Texts{"A user", "Buys things"});
}

TEST_CASE("a line of a megabyte hides neither its own label nor later ones") {
    const std::string words = repeated("many words ", 100'000) + "end";
    const Texts messages = messages_in("uml", "a -> b : " + words + "\nb -> a : after");
    REQUIRE(messages.size() == 2);
    CHECK(messages.front().size() == words.size());
    CHECK(messages.back() == "after");
}

TEST_CASE("a percent sign or a price does not hide the words after it") {
    CHECK(messages_in("uml", "a -> b : 100%完成\nb -> a : $100元\na -> b : $total") ==
          Texts{"100%完成", "$100元"});
}

TEST_CASE("what the preprocessor takes out of a graph hides none of its labels") {
    const std::string line =
        GENERATE("' keep it < 600", "/' a <\nb '/", "!if 1 < 2", "c [label=<$open Bold</B>>]");
    CAPTURE(line);
    CHECK(messages_in("dot", "digraph {\na [label=\"One\"]\n" + line + "\nb [label=\"Two\"] }") ==
          Texts{"One", "Two"});
}

TEST_CASE("calls may nest in a label without limit") {
    std::string label = "Total ";
    for (int depth = 0; depth < 2000; ++depth)
        label += "$a[(";
    CHECK(messages_in("uml", "a -> b : " + label + ']') == Texts{label + ']'});
}

TEST_CASE("an address on a line of its own is not words") {
    CHECK(messages_in("uml", "a -> b : 1\\nhttps://example.org/a").empty());
}
