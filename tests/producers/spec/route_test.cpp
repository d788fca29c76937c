#include "producers/spec/fixtures.hpp"
#include "producers/spec/routing/router.hpp"
#include "support/catch.hpp"
#include "support/sandbox.hpp"

namespace figrender::spec::fixtures {
namespace {

struct Totals {
    long bends = 0;
    long crossings = 0;
    long length = 0;

    void add(const Scene& scene) {
        std::vector<Segment> earlier;
        for (const Connector& edge : all_edges_in(scene)) {
            bends += std::ssize(edge.points) - 2;
            const std::vector<Segment> segments = segments_of(edge.points);
            for (const Segment& segment : segments) {
                length += steps_between(segment.from, segment.to);
                crossings += std::ranges::count_if(earlier, [&](const Segment& other) {
                    return !segment.is_slanted() && !other.is_slanted() &&
                           segment.bounds().overlaps(other.bounds());
                });
            }
            earlier.insert(earlier.end(), segments.begin(), segments.end());
        }
    }
};

// The bounds are a little above what the router reaches, so that only a change for the worse fails.
TEST_CASE("the seeded figures have few bends and crossings, and short routes") {
    Totals boxes;
    Totals cells;
    for (unsigned seed = 0; seed < test::seed_count(100); ++seed) {
        boxes.add(figure_of(random_spec(seed)).scenes[0]);
        cells.add(figure_of(random_grids(seed)).scenes[0]);
    }
    CHECK(boxes.bends <= 1680);
    CHECK(boxes.crossings <= 172);
    CHECK(boxes.length <= 440'000);
    CHECK(cells.bends <= 505);
    CHECK(cells.crossings <= 40);
    CHECK(cells.length <= 79'000);
}

TEST_CASE("a search goes round a wall with any share of the effort, and may be held to headings") {
    Obstacles obstacles;
    for (int line = 0; line <= 400; line += 10)
        for (const Axis axis : both_axes)
            obstacles.add_line(axis, line, LineCost::ordinary);
    const Rect wall{{195, 35}, {205, 405}};
    obstacles.all.push_back({wall, ObstacleCost::wall});
    RouteRequest request{{.rect = {{40, 190}, {60, 210}}}, {.rect = {{340, 190}, {360, 210}}}};
    Router router(obstacles, GENERATE(1, 100'000));

    const Route free = router.find(request);
    REQUIRE(free.bends() >= 2);
    for (const auto& [from, to] : segments_of(free.nodes))
        CHECK_FALSE(passes_through({router.point_at(from), router.point_at(to)}, wall));
    request.headings = {Side::left, Side::top, Side::right, Side::bottom};
    CHECK(router.find(request).bends() == 3);
    request.headings = {Side::right};
    CHECK(router.find(request).nodes.empty());
}

TEST_CASE("an edge between cells in line is straight through shading, and not through text") {
    const auto headings = [](const std::string& mark) {
        return headings_of(figure_of("styles: {s: {fill: '#DDD'}}\nlayers: [{rows: [[a]]}]\n"
                                     "boxes: {a: {grid: {rows: 2, columns: 80}, marks: [" +
                                     mark + "]}}\nedges: ['a[1, 0] -> a[1, 79]']")
                               .scenes[0]
                               .boxes[0]
                               .edges[0]);
    };
    CHECK(headings("{at: '1, 1:79', style: s}") == "R");
    CHECK(headings("{at: '1, 1:79', style: s, merge: true}") == "R");
    CHECK(headings("{at: '1, 40', text: x}") != "R");
}

TEST_CASE("an edge to a row passes beside that row's number") {
    const Scene scene = figure_of(R"(
layers: [{rows: [[a, b]]}]
boxes: {a: {grid: {rows: 3, columns: 1, cell: 30}}, b: {grid: {rows: 3, columns: 2, number: rows}}}
edges: ["a[1, 0] -> b[1, :]"])")
                            .scenes[0];
    CHECK(headings_of(scene.cell_edges[0]) == "R");
}

TEST_CASE("a title that fills its box wraps for a straight edge, or else the box widens") {
    const std::string title = GENERATE("never stored in the memory", "one_long_unbreakable_name");
    const Scene scene = figure_of("layers: [{rows: [[a], [b]]}]\nedges: ['a[0, 2] -> b[1, 2]']\n"
                                  "boxes:\n  a: {grid: {rows: 1, columns: 6}}\n"
                                  "  b: {grid: {rows: 2, columns: 6}, title: " +
                                  title + "}")
                            .scenes[0];
    const Connector& edge = scene.cell_edges[0];
    CHECK(headings_of(edge) == "D");
    CHECK_FALSE(bounds_of(scene.boxes[1].heading()).grown(4).overlaps(edge.bounds()));
}

TEST_CASE("an edge that must go round a text in one language does so in all") {
    const Figure figure = figure_of(R"(
layers: [{rows: [[a], [b]]}]
boxes:
  a: {grid: {rows: 1, columns: 5}, dimensions: [{side: bottom, span: "2:3", label: {en: n, zh: shared_memory}}]}
  b: {title: '', grid: {rows: 1, columns: 5}}
edges: ["a[0, 3] -> b[0, 3]"])");
    CHECK(headings_of(figure.scenes[1].cell_edges[0]) != "D");
    CHECK(headings_of(figure.scenes[0].cell_edges[0]) ==
          headings_of(figure.scenes[1].cell_edges[0]));
}

} // namespace
} // namespace figrender::spec::fixtures
