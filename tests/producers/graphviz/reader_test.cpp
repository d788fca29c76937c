#include "producers/graphviz/reading/dot.hpp"
#include "producers/graphviz/reading/labels.hpp"
#include "support/catch.hpp"
#include "support/reading.hpp"
#include "support/samples.hpp"

using namespace figrender;
using namespace figrender::test;

namespace {

Texts messages_in(const std::string& graph) {
    return asked_for(read_as(".dot", graph));
}

Texts edges_in(const std::string& source) {
    const graphviz::Graph graph = graphviz::parse_dot(source).graphs.at(0);
    Texts edges;
    for (const graphviz::Edge& edge : graph.edges)
        edges.push_back(graph.nodes[edge.tail].name + graph.nodes[edge.head].name);
    return edges;
}

} // namespace

TEST_CASE("a graph gives its labels, record fields, HTML text and unlabelled names") {
    CHECK(messages_in(R"(digraph {
        a [shape=record, color="red", label="<in> Input|Output"]
        b [label=<<table><tr><td>A <b>bold</b> cell</td></tr></table>>]
        a:in -> "Big box" [label="say \"hi\""] // not this
    })") == Texts{"Input", "Output", "A <b>bold</b> cell", "Big box", "say \"hi\""});
}

TEST_CASE("a default label holds in its own scope, for the nodes that come after it") {
    CHECK(messages_in(R"(digraph { "drawn before"
        subgraph { node [label=""]; "hidden one"; "drawn before"; { "hidden two" } }
        "drawn after" -> "hidden one" })") == Texts{"drawn before", "drawn before", "drawn after"});
}

TEST_CASE("the label of an edge does not hide the names of its ends") {
    CHECK(messages_in(R"(digraph { "from here" -> "to there" [label="go on"] })") ==
          Texts{"from here", "to there", "go on"});
}

TEST_CASE("each graph of a file has its own nodes") {
    CHECK(messages_in(R"(graph { "a b" [label="One"] } graph { "a b" })") == Texts{"One", "a b"});
}

TEST_CASE("comments and strings hide each other") {
    CHECK(messages_in("digraph { /* a [label=\"no\"] */ b [label=\"x // y /* z\"]\n"
                      "# c [label=\"no\"]\n d [label=\"one \" /* + */ + \"two\"] }") ==
          Texts{"x // y /* z", "one ", "two"});
}

TEST_CASE("a string of a megabyte hides no label") {
    CHECK(messages_in("digraph { a [tooltip=\"" + repeated("\\\"word ", 150'000) +
                      "\"]; b [label=\"Found\"] }") == Texts{"Found"});
}

TEST_CASE("an edge joins each node of a chain, a list or a subgraph") {
    CHECK(edges_in("digraph { a:p:n -> b -> { c; d -> e } f, g -> subgraph s { h } }") ==
          Texts{"ab", "de", "bc", "bd", "be", "fh", "gh"});
}

TEST_CASE("subgraphs may nest without limit") {
    CHECK(edges_in("graph " + repeated("{", 100'000) + "a -- b" + repeated("}", 100'000)) ==
          Texts{"ab"});
}

TEST_CASE("a string that is not closed is an error at its line") {
    const Diagnostic error = error_from([] { messages_in("digraph {\n\n a [label=\"open] }\n"); });
    CHECK(to_string(error.location).starts_with("figures/a.en.dot:3"));
}

TEST_CASE("an image is named by an attribute or a tag, and not by a comment or a label") {
    Texts paths;
    for (const graphviz::ImageUse& image : graphviz::images_in(R"(digraph { // image="no.png"
             a [label="image=\"no.png\"", image="art/" + "a.png"]
             b [label=<<TABLE><TR><TD><IMG SCALE="TRUE" SRC="b&amp;c.png"/></TD></TR></TABLE>>] })"))
        paths.push_back(image.path);
    CHECK(paths == Texts{"art/a.png", "b&c.png"});
}

TEST_CASE("a translation stays inside its string") {
    CHECK(translated(".dot", R"(graph { a [label="Pay"] })", {{"Pay", R"(付"] b [x=\)"}}) ==
          R"(graph { a [label="付\"] b [x=\\"] })");
}

TEST_CASE("two nodes keep two names, even with one translation") {
    const std::string graph = translated(".dot", R"(digraph { "log in" -> "sign in" })",
                                         {{"log in", "登录"}, {"sign in", "登录"}});
    CHECK(graphviz::parse_dot(graph).graphs.at(0).nodes.size() == 2);
    CHECK(graphviz::without_name_marks(graph) == R"(digraph { "登录" -> "登录" })");
}

TEST_CASE("each graph of a file has its own names") {
    CHECK(graphviz::without_name_marks(translated(
              ".dot", R"(graph { "log in" } graph { "log in" [label=1] })",
              {{"log in", "登录"}})) == R"(graph { "登录" } graph { "log in" [label=1] })");
}

TEST_CASE("a label after a subgraph is not that of its nodes") {
    CHECK(messages_in(R"(graph { { "a b" } [label=1] "c d" [label=2] })") == Texts{"a b"});
}

TEST_CASE("a comparison in a label is not a tag") {
    const Reader& reader = *kind_for(".dot").reader;
    CHECK(reader.drawn_text("x<y 则返回, 否则 y>0") == "x<y 则返回, 否则 y>0");
    CHECK(reader.drawn_text("<font color=\"red\">a</font><br/>b") == "a\nb");
}

TEST_CASE("twins of a graph may differ in their comments") {
    CHECK(kind_for(".dot").reader->without_remarks("a // one\n\"//\" /* two\n*/ b") ==
          "a       \n\"//\"       \n   b");
}

TEST_CASE("each charset that dot knows gives an encoding, if the graph itself sets it") {
    const auto encoding = [](const std::string& statement) {
        return kind_for(".dot").reader->declared_encoding("graph { " + statement + " }");
    };
    for (const std::string name :
         {"latin1", "Latin-1", "L1", "ISO-8859-1", "iso_8859-1", "ISO8859-1", "iso-ir-100"})
        CHECK(encoding("charset=\"" + name + '"') == "windows-1252");
    CHECK(encoding("graph [charset=<BIG5>]") == "big5");
    CHECK_FALSE(encoding("charset=l1; charset=utf8"));
    CHECK_FALSE(encoding("a [charset=l1]; subgraph { charset=l1 } // charset=l1\n"));
}
