#include "producers/spec/fixtures.hpp"
#include "producers/spec/layout/cell_edges.hpp"
#include "producers/spec/layout/matrix.hpp"
#include "support/catch.hpp"
#include "support/sandbox.hpp"

namespace figrender::spec::fixtures {
namespace {

/// Judges by geometry alone.
class GridInspector {
public:
    GridInspector(const Spec& spec, const Scene& scene)
        : spec_(spec), scene_(scene), edges_(scene.cell_edges) {
        for (const Panel& box : scene.boxes) {
            edges_.insert(edges_.end(), box.edges.begin(), box.edges.end());
            for (const TextLine& line : box.text)
                solids_.emplace_back(line.bounds, '"' + line.text + '"');
            for (const Brace& brace : box.braces)
                solids_.emplace_back(brace.rect, "a brace");
        }
        for (const Enclosure& group : scene.groups)
            for (const TextLine& line : group.text)
                solids_.emplace_back(line.bounds, "the label of a group");
        for (const Connector& edge : edges_)
            for (const TextLine& line : edge.label)
                solids_.emplace_back(line.bounds, "the label \"" + line.text + '"');
    }

    std::string run() {
        for (std::size_t i = 0; i < solids_.size(); ++i) {
            expect(Rect{{}, scene_.size}.encloses(solids_[i].first),
                   solids_[i].second + " leaves the viewBox");
            for (std::size_t j = 0; j < i; ++j)
                expect(!solids_[i].first.overlaps(solids_[j].first),
                       solids_[i].second + " is over " + solids_[j].second);
        }
        for (std::size_t box = 0; box < scene_.boxes.size(); ++box)
            inspect_box(box);
        expect(edges_.size() == spec_.cell_edges.size(), "an edge is lost");
        for (const Connector& edge : edges_)
            inspect_edge(edge);
        return faults_;
    }

private:
    void expect(bool holds, const std::string& fault) { faults_ += holds ? "" : fault + "; "; }

    static int pitch(const Panel& panel, Axis axis) {
        return panel.borders[axis][1] - panel.borders[axis][0];
    }

    void inspect_box(std::size_t index) {
        const Panel& panel = scene_.boxes[index];
        const Box& box = spec_.boxes[index];
        expect(panel.rect.encloses(panel.matrix_bounds), "a matrix leaves its box");
        for (const TextLine& line : panel.text)
            expect(std::max(distance_from(panel, line.bounds.low),
                            distance_from(panel, line.bounds.high)) < 0,
                   "a text leaves its outline");
        for (const Axis axis : both_axes) {
            for (int i = 0; i <= box.matrix.count[axis]; ++i)
                expect(panel.borders[axis][i] == panel.borders[axis][0] + i * pitch(panel, axis),
                       "cells are unequal");
            for (std::size_t j = 0; j < index; ++j) {
                if (spec_.boxes[j].area[axis] != box.area[axis] || box.shape != Shape::box ||
                    spec_.boxes[j].shape != Shape::box)
                    continue;
                expect(scene_.boxes[j].borders[axis][0] == panel.borders[axis][0],
                       "grids do not start in line");
                expect(box.matrix.cell_size || spec_.boxes[j].matrix.cell_size ||
                           has_fixed_neighbour(box, axis) ||
                           pitch(scene_.boxes[j], axis) == pitch(panel, axis),
                       "grids are out of step");
            }
        }
        for (const Tile& tile : panel.tiles)
            expect(tile.rect.size(x_axis) % pitch(panel, x_axis) == 0,
                   "a bar is not true to its span");
        for (const Brace& brace : panel.braces) {
            const Axis along = other(axis_of(brace.side));
            expect(brace.rect.size(along) % pitch(panel, along) == 0,
                   "a brace is not true to its span");
        }
    }

    bool has_fixed_neighbour(const Box& box, Axis axis) const {
        return std::ranges::any_of(spec_.boxes, [&](const Box& each) {
            return each.matrix.cell_size && each.area[axis] == box.area[axis];
        });
    }

    Rect rect_of(const EdgeEnd& end) const {
        const Panel& box = scene_.boxes[end.index];
        return end.cells ? rect_of_cells(*end.cells, spec_.boxes[end.index].matrix, box.borders)
                         : box.visible_rect();
    }

    void inspect_edge(const Connector& edge) {
        const Edge& written = spec_.cell_edges[edge.index];
        const std::array ends{rect_of(written.from), rect_of(written.to)};
        const auto is_in_end = [&](const Rect& rect) {
            return ends[0].encloses(rect) || ends[1].encloses(rect);
        };
        expect(Rect{{}, scene_.size}.encloses(edge.bounds().grown(4)),
               "an edge leaves the viewBox");
        expect(ends[0].encloses({edge.points.front(), edge.points.front()}) &&
                   ends[1].encloses({edge.points.back(), edge.points.back()}),
               "an edge misses its end");
        expect(edge.label.empty() != written.label.is_given(), "a label is lost");
        for (const Segment& segment : segments_of(edge.points)) {
            const auto crosses = [&](const Rect& rect) {
                return !is_in_end(rect) && passes_through(segment, rect.grown(-1));
            };
            for (const auto& [rect, name] : solids_)
                expect(!crosses(rect), "an edge crosses " + name);
            for (const Panel& box : scene_.boxes)
                for (const auto& [rect, kind] : box.occupied)
                    expect(kind != Occupied::Kind::text || !crosses(rect),
                           "an edge crosses a cell with text");
        }
    }

    const Spec& spec_;
    const Scene& scene_;
    std::vector<Connector> edges_;
    std::vector<std::pair<Rect, std::string>> solids_;
    std::string faults_;
};

TEST_CASE("random grids have no collisions unless a warning says so, and spans are true") {
    const unsigned figures = test::seed_count(200);
    const bool has_shapes = GENERATE(false, true);
    unsigned warned = 0;
    unsigned rearranged = 0;
    for (unsigned seed = 0; seed < figures; ++seed) {
        const std::string yaml = random_grids(seed, has_shapes);
        INFO("seed " << seed << '\n' << yaml);
        const Figure figure = figure_of(yaml);
        for (const Scene& scene : figure.scenes) {
            if (scene.warnings.empty())
                CHECK_THAT(GridInspector(figure.spec, scene).run(), !Has(";"));
            else
                ++warned;
        }
        rearranged += turns_in(figure.scenes[0]) == turns_in(figure.scenes[1]) ? 0 : 1;
    }
    CHECK(warned < figures / 5);
    CHECK(rearranged <= (figures + 39) / 40); // One in 40, rounded up.
}

TEST_CASE("the inspector of grids notices each kind of fault") {
    const Figure figure = figure_of(R"(
layers: [{rows: [[a], [b]]}]
boxes:
  a: {grid: {rows: 2, columns: 3}, dimensions: [{side: left, label: M}], marks: [{at: "1, 2", text: x}]}
  b: {grid: {rows: 2, columns: 3}, marks: [{at: "0, 1:", merge: true}]}
edges: ["a[1, 0] -> b[1, 0]"])");
    REQUIRE(GridInspector(figure.spec, figure.scenes[0]).run().empty());
    const auto run_through = [](Scene& s, const Rect& rect) {
        s.cell_edges[0].points = {rect.low, rect.high};
    };
    const std::vector<std::pair<std::string, std::function<void(Scene&)>>> damages{
        {"is over", [](Scene& s) { s.boxes[0].text[0].bounds = s.boxes[0].braces[0].rect; }},
        {"leaves the viewBox", [](Scene& s) { s.size[y_axis] /= 2; }},
        {"cells are unequal", [](Scene& s) { ++s.boxes[0].borders[x_axis][2]; }},
        {"do not start in line",
         [](Scene& s) {
             s.boxes[1].move({1, 0});
         }},
        {"a bar is not true", [](Scene& s) { ++s.boxes[1].tiles[0].rect.high[x_axis]; }},
        {"a brace is not true", [](Scene& s) { ++s.boxes[0].braces[0].rect.high[y_axis]; }},
        {"crosses a brace", [&](Scene& s) { run_through(s, s.boxes[0].braces[0].rect); }},
        {"a cell with text", [&](Scene& s) { run_through(s, s.boxes[0].occupied[0].rect); }},
        {"misses its end", [](Scene& s) { s.cell_edges[0].points.back()[y_axis] -= 2; }},
    };
    for (const auto& [fault, damage] : damages) {
        Scene scene = figure.scenes[0];
        damage(scene);
        CHECK_THAT(GridInspector(figure.spec, scene).run(), Has(fault));
    }
}

} // namespace
} // namespace figrender::spec::fixtures
