#include "base/containers.hpp"
#include "base/strings.hpp"
#include "producers/spec/fixtures.hpp"
#include "support/catch.hpp"
#include "support/sandbox.hpp"
#include "svg/write.hpp"

#include <set>

namespace figrender::spec::fixtures {
namespace {

TEST_CASE("the edges that leave a diamond each take a corner, even if two would rather share one") {
    const Figure figure = figure_of(R"(
layers: [{rows: [[a, ~, ~], [b, c, d]]}]
boxes: {c: {shape: diamond, title: {en: "Does it fit?", zh: 否？}}}
edges: [c -> a, b -> c, c -> d, c -> d])");
    for (const Scene& scene : figure.scenes) {
        const Rect rect = scene.boxes[2].rect;
        const auto [x, y] = rect.centre();
        CHECK(std::set{scene.edges[0].points.front(), scene.edges[1].points.back(),
                       scene.edges[2].points.front(),
                       scene.edges[3].points.front()} == std::set<Point>{{x, rect.low[y_axis]},
                                                                         {x, rect.high[y_axis]},
                                                                         {rect.low[x_axis], y},
                                                                         {rect.high[x_axis], y}});
    }
}

TEST_CASE("the edges of a loop come back to a diamond as one arrow with the first") {
    const Figure figure = figure_of(R"(
layers: [{rows: [[start, ~], [test, body], [end, ~]]}]
boxes: {test: {shape: diamond}}
edges: [start -> test, test -> body, body -> test, test -> end])");
    const Scene& scene = figure.scenes[0];
    CHECK(join(transformed(scene.edges, headings_of), " ") == "D R ULD D");
    CHECK(are_merged(figure.spec, scene, 0, 2));
}

TEST_CASE("a tall diamond does not blow up the box beside it") {
    const Scene scene = figure_of("layers: [{rows: [[a, b]]}]\nedges: [a -> b]\n"
                                  "boxes: {a: {shape: diamond, title: \"Is\\nit\\nso?\"}}")
                            .scenes[0];
    CHECK(scene.boxes[1].rect.size(y_axis) < 40);
    CHECK(headings_of(scene.edges[0]) == "R");
}

TEST_CASE("a circle is round, however wide its column is") {
    const Rect rect = figure_of("layers: [{rows: [[a], [b]]}]\n"
                                "boxes: {a: {title: A title that is long}, b: {shape: circle}}")
                          .scenes[0]
                          .boxes[1]
                          .rect;
    CHECK(rect.size(x_axis) == rect.size(y_axis));
}

TEST_CASE("the inspector notices each kind of fault of a shape or a group") {
    const Figure figure = figure_of(R"(
layers: [{rows: [[a, b, c]]}]
groups: [{id: inner, boxes: [a]}, {boxes: [inner, b], label: Outer}]
boxes: {b: {shape: diamond, title: Is it so}}
edges: [b -> c])");
    REQUIRE(faults_in(figure.spec, figure.scenes[0]).empty());
    const auto shift_edge = [](Scene& s, Point by) {
        s.edges[0].points[0] = plus(s.edges[0].points[0], by);
        s.edges[0].points[1][y_axis] += by[y_axis];
    };
    const std::vector<std::pair<std::string, std::function<void(Scene&)>>> damages{
        {"leaves its box",
         [](Scene& s) {
             s.boxes[1].text[0].move({0, 8});
         }},
        {"misses its end",
         [&](Scene& s) {
             shift_edge(s, {0, 6});
         }},
        {"misses the corner",
         [&](Scene& s) {
             shift_edge(s, {-12, 6});
         }},
        {"box 2 is on the wrong side", [](Scene& s) { s.groups[0].rect.high[x_axis] += 40; }},
        {"box 0 is on the wrong side", [](Scene& s) { s.groups[1].rect.low[x_axis] += 20; }},
        {"group 1 is on the wrong side", [](Scene& s) { s.groups[1].rect = s.groups[0].rect; }},
    };
    for (const auto& [fault, damage] : damages) {
        Scene scene = figure.scenes[0];
        damage(scene);
        CHECK_THAT(join(faults_in(figure.spec, scene), "\n"), Has(fault));
    }
}

TEST_CASE("each box is aligned by itself") {
    const Scene scene = figure_of(R"(
layers: [{rows: [[a, b, c, d, e]]}]
boxes:
  a: {lines: [x]}
  c: {lines: [x], align: center}
  d: {align: left}
  e: {lines: [x], shape: pill})")
                            .scenes[0];
    std::string found;
    for (const Panel& box : scene.boxes)
        found +=
            std::abs(box.text[0].bounds.middle(x_axis) - box.rect.middle(x_axis)) <= 1 ? 'C' : 'L';
    CHECK(found == "LCCLC");
}

TEST_CASE("a box links to the address of its language, or else to the first") {
    const Result<Product> product = render(request(R"(
layers: [{rows: [[a, b]]}]
boxes: {a: {link: {en: 'a?x="1"&y', zh: ../zh/a/}}, b: {link: {en: 'b_{1}*'}}}
markup: true)"),
                                           typesetting());
    CHECK(product.diagnostics.empty());
    CHECK_THAT(svg::write(product.value.drawings[0].picture),
               Has(R"(href="a?x=&quot;1&quot;&amp;y")"));
    CHECK_THAT(svg::write(product.value.drawings[1].picture),
               Has(R"(href="../zh/a/")") && Has(R"(href="b_{1}*")"));
}

TEST_CASE("groups nest in whatever order they are written, and may hold an empty cell") {
    const Figure figure = figure_of(R"(
layers: [{label: Band, rows: [[a, b, c], [d, ~, e]]}]
groups:
  - {id: all, boxes: [same, c, e]}
  - {id: left, boxes: [a, b, d], label: Left}
  - {id: same, boxes: [left]}
edges: [left -> c, a -> all, same -> all])");
    std::string names;
    for (const Group& group : figure.spec.groups)
        names += group.name + ' ';
    CHECK(names == "#1 all same left ");
    CHECK(join(faults_in(figure.spec, figure.scenes[0]), "; ").empty());
}

TEST_CASE(
    "the corpus figures to draw have no warning, and their cells in line have straight edges") {
    const auto folder = test::external_data("figures-to-draw");
    if (!folder)
        return;
    const auto figures = figures_below(*folder);
    for (const auto& [name, figure] : figures) {
        for (const Scene& scene : figure.scenes) {
            INFO(name);
            CHECK(scene.warnings.empty());
            CHECK(join(faults_in(figure.spec, scene), "; ").empty());
            CHECK(crossings_in(scene).empty());
        }
    }
    for (const Scene& scene : figures.at("attention.fig.yaml").scenes)
        CHECK(std::ranges::count_if(scene.cell_edges, [](const Connector& edge) {
                  return edge.points.size() == 2;
              }) == 4);
}

} // namespace
} // namespace figrender::spec::fixtures
