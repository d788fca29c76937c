#include "base/strings.hpp"
#include "producers/spec/fixtures.hpp"
#include "support/catch.hpp"
#include "support/sandbox.hpp"

#include <functional>

namespace figrender::spec::fixtures {
namespace {

void check_sound(const Figure& figure) {
    for (const Scene& scene : figure.scenes) {
        const std::string faults = join(faults_in(figure.spec, scene), "; ");
        INFO(faults);
        CHECK(faults.empty());
    }
    const Scene& first = figure.scenes.front();
    for (const Scene& scene : figure.scenes) {
        CHECK(std::equal(first.edges.begin(), first.edges.end(), scene.edges.begin(),
                         [](const Connector& a, const Connector& b) {
                             return headings_of(a) == headings_of(b);
                         }));
    }
    // Where edges come together, a crossing and a junction are the same.
    if (std::ranges::any_of(figure.plan.lanes.all,
                            [](const Lane& lane) { return lane.merged_into >= 0; }))
        return;
    for (const Scene& scene : figure.scenes)
        CHECK(crossings_in(scene) == crossings_in(first));
    // The router steers by this count, made before anything has a size.
    std::vector<int> crossings(first.edges.size());
    for (const auto& [a, b] : crossings_in(first)) {
        ++crossings[a];
        ++crossings[b];
    }
    CHECK(count_crossings(figure.plan.lanes) == crossings);
}

void move_by(Rect& rect, int right, int down) {
    rect = rect.moved({right, down});
}

void centre_on(Rect& rect, Point point) {
    move_by(rect, point[x_axis] - rect.middle(x_axis), point[y_axis] - rect.middle(y_axis));
}

std::vector<std::string> strings_of(const std::vector<TextLine>& lines) {
    std::vector<std::string> strings(lines.size());
    std::transform(lines.begin(), lines.end(), strings.begin(),
                   [](const TextLine& line) { return line.text; });
    return strings;
}

TEST_CASE("random specs have no collisions, and the same routes in each language") {
    for (unsigned seed = 0; seed < test::seed_count(600); ++seed) {
        const std::string yaml = random_spec(seed);
        INFO("seed " << seed << '\n' << yaml);
        check_sound(figure_of(yaml));
    }
}

TEST_CASE("random specs with shapes and groups have none either") {
    for (unsigned seed = 0; seed < test::seed_count(600); ++seed) {
        const std::string yaml = random_spec_with_shapes(seed);
        INFO("seed " << seed << '\n' << yaml);
        check_sound(figure_of(yaml));
    }
}

TEST_CASE("200 boxes and 300 edges have no collisions") {
    const Figure figure = figure_of(random_spec(1, RandomShape{10, 5, 4, 300, true}));
    CHECK(figure.spec.boxes.size() == 200);
    check_sound(figure);
}

TEST_CASE("the inspector notices each kind of fault") {
    const Figure figure = figure_of(R"(
layers: [{id: band, label: Band, rows: [[a, b], [c, d]]}]
boxes: {d: {cells: [[1, 2]]}}
edges: [{from: a, to: b, label: one, to_side: left}, {from: a, to: c, label: two}])");
    REQUIRE(faults_in(figure.spec, figure.scenes[0]).empty());

    const auto label = [](Scene& s) -> Rect& { return s.edges[0].label[0].bounds; };
    const auto run_through = [](Scene& s, Point at) {
        s.edges[0].points = {{at[0], at[1] - 40}, {at[0], at[1] + 40}};
    };
    const std::vector<std::pair<std::string, std::function<void(Scene&)>>> damages{
        {"'a' leaves its box", [](Scene& s) { move_by(s.boxes[0].text[0].bounds, 60, 0); }},
        {"'1' leaves its cell", [](Scene& s) { move_by(s.boxes[3].text[1].bounds, 14, 0); }},
        {"a cell leaves its box", [](Scene& s) { move_by(s.boxes[3].tiles[0].rect, 0, 30); }},
        {"leaves its tab", [](Scene& s) { move_by(s.groups[0].text[0].bounds, 30, 0); }},
        {"wider than its group", [](Scene& s) { s.groups[0].tab->high[x_axis] += 500; }},
        {"wrong side of a border", [](Scene& s) { move_by(s.boxes[1].rect, 30, 0); }},
        {"a box is over a box", [](Scene& s) { s.boxes[1].rect = s.boxes[0].rect; }},
        {"leaves the viewBox", [](Scene& s) { s.size[x_axis] -= 20; }},
        {"not orthogonal", [](Scene& s) { s.edges[0].points[1][y_axis] += 3; }},
        {"through a box", [&](Scene& s) { run_through(s, s.boxes[3].rect.centre()); }},
        {"through a tab", [&](Scene& s) { run_through(s, s.groups[0].tab->centre()); }},
        {"along a border", [&](Scene& s) { run_through(s, s.groups[0].rect.high); }},
        {"share a stretch", [](Scene& s) { s.edges[1].points = s.edges[0].points; }},
        {"meets itself",
         [](Scene& s) {
             s.edges[0].points = {{9, 9}, {50, 9}, {50, 30}, {30, 30}, {30, 5}};
         }},
        {"misses its end", [](Scene& s) { s.edges[0].points[1][x_axis] -= 2; }},
        {"on the wrong side", [](Scene& s) { std::ranges::reverse(s.edges[0].points); }},
        {"crosses a text", [&](Scene& s) { run_through(s, s.boxes[2].rect.centre()); }},
        {"no room for an arrow", [](Scene& s) { s.edges[0].points[0] = s.edges[0].points[1]; }},
        {"lost its label", [](Scene& s) { s.edges[0].label.clear(); }},
        {"a label is over a box", [&](Scene& s) { centre_on(label(s), s.boxes[0].rect.low); }},
        {"a label is over a label", [&](Scene& s) { label(s) = s.edges[1].label[0].bounds; }},
        {"over a border", [&](Scene& s) { centre_on(label(s), s.groups[0].rect.high); }},
        {"over an edge", [&](Scene& s) { move_by(label(s), 0, 8); }},
        {"not beside it", [&](Scene& s) { move_by(label(s), 0, -8); }},
    };
    for (const auto& [fault, damage] : damages) {
        Scene scene = figure.scenes[0];
        damage(scene);
        CHECK_THAT(join(faults_in(figure.spec, scene), "\n"), Has(fault));
    }
}

TEST_CASE("edges take the plain route") {
    const auto [layers, edges, expected] = GENERATE(table<std::string, std::string, std::string>({
        {"{rows: [[a, b], [c, ~]]}", "a -> b, b -> a, a -> c", "R L D"},
        {"{rows: [[a, ~, b]]}", "a -> b", "R"},
        {"{rows: [[a, c], [~, b]]}", "a -> b", "DR"},
        {"{rows: [[a], [c], [b]]}", "{from: a, to: b, from_side: right}", "RDL"},
        {"{rows: [[a, b]]}", "{from: a, to: b, from_side: top, to_side: top}", "URD"},
        {"{rows: [[a, a, a], [b, c, d]]}", "a -> b, a -> c, a -> d", "D D D"},
        {"{rows: [[a, b]]}", "a -> a, a -> b", "DRU R"},
        {"{rows: [[a]]}", "{from: a, to: a, from_side: right, to_side: top}", "RULD"},
        {"{id: p, rows: [[a]]}, {id: q, label: Q, rows: [[b]]}", "p -> q, b -> p", "D U"},
        {"{id: p, rows: [[a]]}", "{from: a, to: p, to_side: left}", "L"},
    }));
    const Figure figure = figure_of("layers: [" + layers + "]\nedges: [" + edges + "]");
    std::vector<std::string> headings;
    for (const Connector& edge : figure.scenes[0].edges)
        headings.push_back(headings_of(edge));
    CHECK(join(headings, " ") == expected);
    check_sound(figure);
}

TEST_CASE("edges do not cross where they need not") {
    const std::string yaml =
        GENERATE("{layers: [{rows: [[~, ~, a, ~, ~], [b, c, d, e, f]]}],"
                 " edges: [a -> d, a -> b, a -> f, a -> c, a -> e]}",
                 "{layers: [{rows: [[a, b, c, d, e]]}], edges: [b -> d, a -> e, a -> c, c -> e]}",
                 "{layers: [{rows: [[a, b], [c, d]]}], edges: [a -> d, d -> a, a -> d, b -> c]}");
    CHECK(crossings_in(figure_of(yaml).scenes[0]).empty());
}

TEST_CASE("a crossing that cannot be avoided is counted once") {
    const Figure figure = figure_of("{layers: [{rows: [[~, a, ~], [b, ~, c], [~, d, ~]]}], edges: ["
                                    "{from: a, to: d, from_side: bottom, to_side: top},"
                                    "{from: b, to: c, from_side: right, to_side: left}]}");
    CHECK(crossings_in(figure.scenes[0]).size() == 1);
}

TEST_CASE("boxes stay in their cells, and a lone edge meets the middle") {
    const Scene scene = figure_of("layers: [{rows: [[a, b]]}, {label: L, rows: [[c, c], [~, d]]}]\n"
                                  "boxes: {b: {title: A much longer title}}\nedges: [a -> b]")
                            .scenes[0];
    const auto box = [&](std::size_t i) { return scene.boxes[i].rect; };
    CHECK(box(2).low[x_axis] == box(0).low[x_axis]);
    CHECK(box(2).high[x_axis] == box(1).high[x_axis]);
    CHECK(box(3).low[x_axis] == box(1).low[x_axis]);
    CHECK(box(0).size(x_axis) == box(1).size(x_axis));
    CHECK(scene.edges[0].points[0] == Point{box(0).high[x_axis], box(0).middle(y_axis)});
}

TEST_CASE("text wraps to keep to the width, by each language's rules") {
    const std::string body = R"(
layers: [{rows: [[a, b]]}]
boxes:
  a: {lines: [{en: reads every record twice, zh: 读取记录，校验记录，写回记录。}]}
  b: {lines: [{en: keeps the newer of the two, zh: 保留两者之中较新的一个}]}
edges: [{from: a, to: b, label: {en: hands the batch over, zh: 移交整批记录}}])";
    const Figure free = figure_of(body);
    const Figure capped = figure_of("width: 300" + body);
    check_sound(capped);
    for (std::size_t i = 0; i < 2; ++i) {
        CHECK(free.scenes[i].size[x_axis] > 300);
        CHECK(capped.scenes[i].size[x_axis] <= 300);
    }
    CHECK(strings_of(capped.scenes[0].boxes[0].text) ==
          std::vector<std::string>{"a", "reads every", "record twice"});
    CHECK(strings_of(capped.scenes[1].boxes[0].text) ==
          std::vector<std::string>{"a", "读取记录，校验记", "录，写回记录。"});
}

TEST_CASE("an edge at a cell does not press a figure together more than its width needs") {
    const Scene scene = figure_of(R"(
width: 500
layers: [{rows: [[a, b, m]]}]
boxes:
  a: {title: Reads all the input files from the disk}
  b: {title: Writes all the output files to the disk}
  m: {grid: {rows: 1, columns: 3}}
edges: ['m[0,0] -> m[0,2]'])")
                            .scenes[0];
    CHECK(scene.size[x_axis] <= 500);
    CHECK(scene.boxes[0].text.size() == 2);
}

TEST_CASE("a short label widens its gutter rather than wrap") {
    const Figure figure =
        figure_of("layers: [{rows: [[a, b], [c, d]]}]\n"
                  "edges: [{from: c, to: d, label: {en: is it new, zh: 是否最新}}]");
    for (const Scene& scene : figure.scenes)
        CHECK(scene.edges[0].label.size() == 1);
}

TEST_CASE("a legend with no cell goes below, and shows each style as it is used") {
    const Scene scene = figure_of(R"(
styles: {hot: {fill: "#222", legend: Hot}, later: {dashed: true, legend: Later}, quiet: {}}
layers: [{rows: [[a, b]]}]
boxes: {a: {style: hot}}
edges: [{from: a, to: b, style: later}])")
                            .scenes[0];
    REQUIRE(scene.legend);
    CHECK(scene.legend->rect.low[y_axis] > scene.boxes[0].rect.high[y_axis]);
    CHECK(strings_of(scene.legend->text) == std::vector<std::string>{"Hot", "Later"});
    CHECK(scene.legend->tiles[0].look.fill == Colour{0x222222});
    CHECK(scene.legend->tiles[1].rect.size(y_axis) == 0);
    CHECK(scene.edges[0].look.dashed);
    CHECK(scene.boxes[0].text[0].ink == white);
}

TEST_CASE("a box's style adds to the default style") {
    const Scene scene = figure_of(R"(
styles: {default: {fill: "#ABC", stroke: black}, red: {ink: "#C00"}}
layers: [{rows: [[a, b]]}]
boxes: {b: {style: red}})")
                            .scenes[0];
    CHECK(scene.boxes[0].look.fill == Colour{0xAABBCC});
    CHECK(scene.boxes[1].look.stroke == black);
    CHECK(scene.boxes[1].text[0].ink == Colour{0xCC0000});
}

void check_specs_below(const fs::path& folder) {
    const auto figures = figures_below(folder);
    CHECK(figures.size() >= 2);
    for (const auto& [name, figure] : figures) {
        INFO(name);
        check_sound(figure);
        for (const Scene& scene : figure.scenes) {
            CHECK(scene.size[x_axis] == scene.shown_width);
            CHECK(crossings_in(scene).empty());
        }
    }
}

TEST_CASE("this repository's specs keep to their width, with no collision or crossing") {
    check_specs_below(test::source_folder() / "figures");
}

TEST_CASE("the corpus specs keep to their width, with no collision or crossing") {
    if (const auto folder = test::external_data("specs"))
        check_specs_below(*folder);
}

} // namespace
} // namespace figrender::spec::fixtures
