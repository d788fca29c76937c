#include "producers/spec/fixtures.hpp"

#include <fmt/format.h>

#include <climits>

namespace figrender::spec::fixtures {
namespace {

/// The larger of the horizontal and the vertical gap.
int gap(const Rect& a, const Rect& b) {
    return std::max({0, a.low[0] - b.high[0], b.low[0] - a.high[0], a.low[1] - b.high[1],
                     b.low[1] - a.high[1]});
}

/// In the order of Side.
std::array<Rect, 4> sides_of(const Rect& rect) {
    const auto [low, high] = rect;
    return {Rect{{high[0], low[1]}, high}, Rect{{low[0], high[1]}, high},
            Rect{low, {low[0], high[1]}}, Rect{low, {high[0], low[1]}}};
}

Axis direction(const Rect& line) {
    return line.size(x_axis) > 0 ? x_axis : y_axis;
}

struct Stretch {
    std::size_t edge = 0;
    Rect line;
};

std::vector<Stretch> stretches_in(const Scene& scene) {
    std::vector<Stretch> found;
    for (std::size_t edge = 0; edge < scene.edges.size(); ++edge)
        for (const Segment& segment : segments_of(scene.edges[edge].points))
            found.push_back({edge, segment.bounds()});
    return found;
}

class Inspector {
public:
    Inspector(const Spec& spec, const Scene& scene)
        : spec_(spec), scene_(scene), stretches_(stretches_in(scene)) {}

    std::vector<std::string> run() {
        for (const Panel& box : scene_.boxes)
            inspect_panel(box);
        if (scene_.legend)
            inspect_panel(*scene_.legend);
        for (const Band& band : scene_.bands)
            inspect_band(band);
        if (!scene_.title.empty())
            add_solid(bounds_of(scene_.title), "the title");
        for (std::size_t i = 0; i < stretches_.size(); ++i)
            inspect_stretch(i);
        for (std::size_t edge = 0; edge < scene_.edges.size(); ++edge) {
            const std::vector<Point>& points = scene_.edges[edge].points;
            inspect_end(edge, spec_.edges[edge].from, points[0], points[1]);
            inspect_end(edge, spec_.edges[edge].to, points.back(), points[points.size() - 2]);
            inspect_label(edge);
        }
        return faults_;
    }

private:
    template <typename... Parts>
    void expect(bool holds, fmt::format_string<Parts...> fault, Parts&&... parts) {
        if (!holds)
            faults_.push_back(fmt::format(fault, std::forward<Parts>(parts)...));
    }

    void expect_in_view(const Rect& rect, std::string_view name) {
        expect(Rect{{}, scene_.size}.encloses(rect.grown(4)), "{} leaves the viewBox", name);
    }

    void add_solid(const Rect& rect, const char* name) {
        expect_in_view(rect, name);
        for (const auto& solid : solids_)
            expect(!solid.first.overlaps(rect), "{} is over {}", name, solid.second);
        solids_.emplace_back(rect, name);
    }

    void inspect_panel(const Panel& panel) {
        add_solid(panel.rect, "a box");
        for (const Tile& tile : panel.tiles)
            expect(panel.rect.grown(-4).encloses(tile.rect), "a cell leaves its box");
        for (const TextLine& line : panel.text) {
            expect(panel.rect.grown(-4).encloses(line.bounds), "'{}' leaves its box", line.text);
            for (const Tile& tile : panel.tiles)
                expect(!tile.rect.overlaps(line.bounds) || tile.rect.encloses(line.bounds),
                       "'{}' leaves its cell", line.text);
        }
    }

    void inspect_band(const Band& band) {
        expect_in_view(band.rect, "a band");
        for (const Rect& side : sides_of(band.rect))
            borders_.push_back(side);
        for (std::size_t i = 0; i < scene_.boxes.size(); ++i)
            expect(spec_.layers[band.layer].rows.holds(spec_.boxes[i].area.rows.first)
                       ? band.rect.grown(-4).encloses(scene_.boxes[i].rect)
                       : !band.rect.overlaps(scene_.boxes[i].rect),
                   "box {} is on the wrong side of a border", i);
        if (!band.tab)
            return;
        add_solid(*band.tab, "a tab");
        expect(band.tab->encloses(bounds_of(band.text)), "a label leaves its tab");
        expect(band.tab->high[x_axis] < band.rect.high[x_axis], "a tab is wider than its band");
    }

    void inspect_stretch(std::size_t index) {
        const auto [edge, line] = stretches_[index];
        const Axis along = direction(line);
        expect_in_view(line, "an edge");
        expect(line.size(along) > 0 && line.size(other(along)) == 0, "edge {} is not orthogonal",
               edge);
        Rect wide = line;
        wide.low[other(along)] -= 6;
        wide.high[other(along)] += 6;
        for (const auto& solid : solids_)
            expect(!solid.first.overlaps(wide), "edge {} runs through {}", edge, solid.second);
        for (const Rect& border : borders_)
            expect(direction(border) != along || gap(border, line) >= 6,
                   "edge {} runs along a border", edge);
        for (std::size_t i = 0; i < index; ++i) {
            const Stretch& earlier = stretches_[i];
            if (gap(earlier.line, line) >= 8 || (earlier.edge == edge && i + 1 == index))
                continue;
            expect(direction(earlier.line) != along, "edges {} and {} share a stretch",
                   earlier.edge, edge);
            expect(earlier.edge != edge, "edge {} meets itself", edge);
        }
    }

    void inspect_end(std::size_t edge, const EdgeEnd& end, Point tip, Point before) {
        const auto band = std::find_if(scene_.bands.begin(), scene_.bands.end(),
                                       [&](const Band& each) { return each.layer == end.index; });
        const auto sides = sides_of(end.is_band ? band->rect : scene_.boxes[end.index].rect);
        const auto* const side = std::find_if(sides.begin(), sides.end(), [&](const Rect& each) {
            return each.encloses({tip, tip});
        });
        expect(side != sides.end(), "edge {} misses its end", edge);
        expect(!end.side || side - sides.begin() == static_cast<int>(*end.side),
               "edge {} is on the wrong side", edge);
        expect(gap({tip, tip}, {before, before}) > arrow_length, "edge {} has no room for an arrow",
               edge);
    }

    void inspect_label(std::size_t edge) {
        const std::vector<TextLine>& lines = scene_.edges[edge].label;
        expect(lines.empty() == spec_.edges[edge].label.in(0).text.empty(),
               "edge {} lost its label", edge);
        if (lines.empty())
            return;
        const Rect label = bounds_of(lines);
        add_solid(label, "a label");
        for (const Rect& border : borders_)
            expect(gap(border, label) >= 3, "the label of edge {} is over a border", edge);
        int own = INT_MAX;
        int foreign = INT_MAX;
        for (const Stretch& stretch : stretches_) {
            int& nearest = stretch.edge == edge ? own : foreign;
            nearest = std::min(nearest, gap(stretch.line, label));
        }
        expect(std::min(own, foreign) > arrow_half_width, "the label of edge {} is over an edge",
               edge);
        expect(own <= 6 && own + 4 <= foreign, "the label of edge {} is not beside it", edge);
    }

    const Spec& spec_;
    const Scene& scene_;
    std::vector<Stretch> stretches_;
    std::vector<std::pair<Rect, const char*>> solids_;
    std::vector<Rect> borders_;
    std::vector<std::string> faults_;
};

} // namespace

std::vector<std::string> faults_in(const Spec& spec, const Scene& scene) {
    return Inspector(spec, scene).run();
}

std::string headings_of(const Connector& edge) {
    std::string headings;
    for (const auto& [from, to] : segments_of(edge.points)) {
        if (from[x_axis] != to[x_axis])
            headings += from[x_axis] < to[x_axis] ? 'R' : 'L';
        else
            headings += from[y_axis] < to[y_axis] ? 'D' : 'U';
    }
    return headings;
}

std::vector<std::pair<std::size_t, std::size_t>> crossings_in(const Scene& scene) {
    const std::vector<Stretch> stretches = stretches_in(scene);
    std::vector<std::pair<std::size_t, std::size_t>> pairs;
    for (const Stretch& a : stretches)
        for (const Stretch& b : stretches)
            if (a.edge < b.edge && a.line.overlaps(b.line))
                pairs.emplace_back(a.edge, b.edge);
    return pairs;
}

} // namespace figrender::spec::fixtures
