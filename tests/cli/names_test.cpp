// What an output says of its elements, for pages, screen readers and `diff`.

#include "base/strings.hpp"
#include "support/catch.hpp"
#include "support/reading.hpp"
#include "support/samples.hpp"
#include "svg/names.hpp"
#include "svg/parse.hpp"

namespace figrender::test {
namespace {

/// Each element's name, and `a>b` for each edge, once.
std::set<std::string> names_in(const std::string& output) {
    std::set<std::string> names;
    const svg::Node root = svg::parse(output);
    svg::for_each_element(root, [&](const svg::Node& element) {
        const auto end = [&](std::size_t i) {
            const std::string port(element.get(svg::port_attributes.at(i)));
            return std::string(element.get(svg::end_attributes.at(i))) +
                   (port.empty() ? "" : '[' + port + ']');
        };
        if (element.has(svg::name_attribute))
            names.emplace(element.get(svg::name_attribute));
        else if (element.has(svg::end_attributes[0]))
            names.insert(end(0) + '>' + end(1));
    });
    return names;
}

} // namespace

TEST_CASE("outputs name their elements and the ends of their edges, alike in every language") {
    const std::string calls = "actor \"The buyer\" as a\na -> 订单 : pay";
    const Sandbox box(Files{
        {"figrender.toml", "[graphviz]\nrender = true"},
        {"figures/classes.puml",
         uml("package 店 {\nclass Cart\n}\nCart *-- Item\nnote left of Item : rare")},
        {"figures/calls.puml", uml(calls)},
        {"figures/teoz.puml", uml("!pragma teoz true\n" + calls)},
        {"figures/graph.en.dot", "digraph { subgraph cluster_a { Cart } \"a->b\" [shape=record, "
                                 "label=\"<p> x\"]; Cart -> \"a->b\":p; Cart:s -> Till }"},
        {"figures/graph.zh.po", catalog_of({{"Cart", "柜台"}, {"Till", "柜台"}, {"x", "甲"}})},
        {"figures/spec.fig.yaml", "layers:\n  - {id: top, rows: [[a, b]]}\nboxes:\n  a: {cells: "
                                  "[[x, y]]}\nedges:\n  - {from: a, to: b}\n"}});
    box.build();
    using Names = std::set<std::string>;
    CHECK(names_in(box.read("docs/img/classes.svg")) ==
          Names{"店", "店.Cart", "Item", "#1", "店.Cart>Item"});
    for (const std::string name : {"calls", "teoz"})
        CHECK(names_in(box.read("docs/img/" + name + ".svg")) == Names{"a", "订单", "a>订单"});
    for (const std::string name : {"graph", "graph.zh"})
        CHECK(names_in(box.read("docs/img/" + name + ".svg")) ==
              Names{"cluster_a", "Cart", "a->b", "Till", "Cart>a->b[p]", "Cart>Till"});
    CHECK(names_in(box.read("docs/img/spec.svg")) == Names{"top", "a", "b", "a>b"});
}

TEST_CASE("a comment changes no output") {
    const std::string body =
        "title T\nstate A {\n[*] --> B\n}\nnote right of A\n{{\na -> b\n}}\nend note";
    const Sandbox box(Files{{"figures/a.puml", uml(body)}});
    box.build();
    const std::string plain = box.read("docs/img/a.svg");
    box.write("figures/a.puml", uml("' a comment\n\n" + body));
    box.build();
    CHECK(box.read("docs/img/a.svg") == plain);
    CHECK_THAT(plain, Has("A.B") && !Has("source-line") && !Has("codeLine"));
}

TEST_CASE("every output has a role and a name") {
    const Sandbox box(Files{
        {"figrender.toml", "[graphviz]\nrender = true"},
        {"figures/titled.en.puml", uml("title Pay & **ship**ping\\nin full\na -> b : x")},
        {"figures/titled.zh.po", catalog_of({{"Pay & **ship**ping\\nin full", "付款与**发货**"}})},
        {"figures/linked.puml", uml("class Cart [[https://a.example]]")},
        {"figures/graph.dot",
         "digraph { label=\"The\\nplan\"; subgraph cluster_a { label=inner; a } }"},
        {"figures/spec.fig.yaml", "title: The plan\nlayers:\n  - rows: [[a]]\n"},
        {"figures/long.svg", boxes({"one", "one", repeated("step ", 20), "last"}, 900)},
        {"figures/mute.svg",
         "<svg role='graphics-document' width='9' height='9'><g "
         "display='none'><text>draft</text></g><rect width='9' height='9'/></svg>"}});
    box.build();
    const auto said_of = [&](const std::string& name) {
        const svg::Node root = svg::parse(box.read("docs/img/" + name + ".svg"));
        const svg::Node& first = root.children.front();
        return std::string(root.get("role")) + ": " +
               (first.name == "title" ? text_of(first) : std::string(root.get("aria-label")));
    };
    CHECK(said_of("titled") == "img: Pay & shipping in full");
    CHECK(said_of("titled.zh") == "img: 付款与发货");
    CHECK(said_of("linked") == "group: Cart");
    CHECK(said_of("graph") == "img: The plan");
    CHECK(said_of("spec") == "img: The plan");
    CHECK(said_of("long") == "img: one " + repeated("step ", 20) + "…");
    CHECK(said_of("mute") == "img: mute");
}

} // namespace figrender::test
