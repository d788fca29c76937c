#include "producers/spec/layout/cell_edges.hpp"

#include "producers/spec/layout/cell_edge_labels.hpp"
#include "producers/spec/layout/matrix.hpp"
#include "producers/spec/painting/theme.hpp"
#include "producers/spec/reading/limits.hpp"
#include "producers/spec/routing/cell_router.hpp"

#include <functional>
#include <set>

namespace figrender::spec {
namespace {

/// One edge on its way to being drawn.
struct CellEdge {
    const Edge* written = nullptr;
    std::array<RouteEnd, 2> ends;
    std::array<const Panel*, 2> panels{}; ///< Of the ends that are cells.
    std::optional<EndSides> preferred;
    Connector connector;
    CellRoute route;
    std::optional<CellEdgeLabel> label;

    bool can_be_upright() const {
        return ends[0].rect.overlaps(ends[1].rect, x_axis) ||
               ends[0].rect.overlaps(ends[1].rect, y_axis);
    }
    bool has_room_for_label() const { return !label || label->is_clear; }
};

/// The obstacles as they are before any edge is drawn.
using ObstaclesFor = std::function<Obstacles(const CellEdge&)>;

/// A loop needs two sides.
void part_loop_ends(std::array<RouteEnd, 2>& ends) {
    auto& [from, to] = ends;
    if (from.rect != to.rect)
        return;
    if (!from.side)
        from.side = to.side ? turned(*to.side, 1) : Side::right;
    if (!to.side || to.side == from.side)
        to.side = turned(*from.side, -1);
}

CellEdge make_cell_edge(const Spec& spec, std::size_t index, const std::vector<EndSides>& end_sides,
                        const std::function<const Panel&(std::size_t box)>& panel_of,
                        std::span<const Band> bands) {
    const Edge& written = spec.cell_edges[index];
    CellEdge edge{.written = &written,
                  .preferred = end_sides.empty() ? std::nullopt : std::optional(end_sides[index]),
                  .connector = {.look = edge_look(spec, written),
                                .arrow_at_start = written.from.has_arrow,
                                .arrow_at_end = written.to.has_arrow,
                                .index = index}};
    for (std::size_t i = 0; i < edge.ends.size(); ++i) {
        const EdgeEnd& end = i == 0 ? written.from : written.to;
        Rect rect;
        if (end.cells) {
            edge.panels[i] = &panel_of(end.index);
            rect = rect_of_cells(*end.cells, spec.boxes[end.index].matrix, edge.panels[i]->borders);
        } else {
            rect = end.is_band ? std::ranges::find(bands, end.index, &Band::layer)->rect
                               : panel_of(end.index).visible_rect();
        }
        edge.ends[i] = {rect, end.side, end.cells.has_value(), end.has_arrow};
    }
    part_loop_ends(edge.ends);
    return edge;
}

Obstacles with_edges(Obstacles obstacles, std::span<const CellEdge> edges) {
    for (const CellEdge& edge : edges)
        obstacles.add_edge(edge.connector);
    return obstacles;
}

void find_route(CellEdge& edge, Obstacles obstacles) {
    for (std::size_t i = 0; i < edge.ends.size(); ++i)
        if (edge.panels[i])
            obstacles.add_lines_of_cells(edge.panels[i]->borders, edge.ends[i].rect);
    edge.route = find_cell_route(std::move(obstacles), edge.ends[0], edge.ends[1], edge.preferred);
    if (edge.route.points.empty())
        reject(edge.written->position, "there is no way for this edge",
               "name other sides, or none");
    edge.connector.points = edge.route.points;
    edge.connector.sides = edge.route.sides;
}

/// Those that can be upright go first, since they have only one good way.
void route_all(std::vector<CellEdge>& edges, const ObstaclesFor& obstacles_for) {
    std::stable_partition(edges.begin(), edges.end(), std::mem_fn(&CellEdge::can_be_upright));
    std::size_t effort = 0;
    for (std::size_t i = 0; i < edges.size(); ++i) {
        find_route(edges[i], with_edges(obstacles_for(edges[i]), std::span(edges).first(i)));
        effort += edges[i].route.effort;
        if (effort > limits::routing_effort)
            reject(edges[i].written->position, "the edges between cells are too tangled to route",
                   "show a few of them, or end them at the sides of their grids");
    }
}

void set_label(CellEdge& edge, Obstacles obstacles, Ruler& ruler) {
    if (edge.written->label.in(ruler.language()).text.empty())
        return;
    std::vector<Rect> bodies;
    for (std::size_t i = 0; i < edge.ends.size(); ++i) {
        obstacles.add({edge.ends[i].rect});
        if (edge.panels[i])
            bodies.push_back(edge.panels[i]->body());
    }
    const CellEdgeLabel& label = edge.label.emplace(
        place_beside(edge.connector.points, edge.written->label, obstacles, bodies, ruler));
    edge.connector.label.clear();
    label.text->place(label.rect, Align::centre, edge.connector.look.ink, edge.connector.label);
    edge.connector.label_has_paper = label.is_over_cells || !label.is_clear;
}

/// With no room for its label among the cells, an edge may go round by one side.
void try_detours(CellEdge& edge, std::span<const CellEdge> all, Obstacles obstacles, Ruler& ruler) {
    for (const CellEdge& other : all)
        if (&other != &edge)
            obstacles.add_edge(other.connector);
    for (const Side side : {Side::top, Side::bottom, Side::right, Side::left}) {
        CellEdge detour = edge;
        detour.ends[0].side = detour.ends[1].side = side;
        detour.connector.label.clear();
        find_route(detour, obstacles);
        set_label(detour, with_edges(obstacles, {&detour, 1}), ruler);
        if (detour.has_room_for_label() && !detour.route.crosses_something) {
            edge = std::move(detour);
            return;
        }
    }
}

void warn_of(const CellEdge& edge, Diagnostics& warnings) {
    if (edge.route.crosses_something)
        warnings.push_back(diagnose(Severity::warning, edge.written->position,
                                    "this edge finds no way that crosses no text, brace or mark",
                                    "name other sides for it, or enlarge `cell`"));
    if (!edge.has_room_for_label())
        warnings.push_back(diagnose(Severity::warning, edge.written->position,
                                    "there is no free place beside this edge for its label",
                                    "shorten the label, name other sides, or enlarge `cell`"));
}

/// Moves a title sideways, out of the way of the edges. False if it has nowhere to go.
bool step_aside(Panel& panel, std::span<const CellEdge> edges) {
    constexpr int clearance = 6;
    constexpr int gap_to_frame = 4;
    const std::span heading = std::span(panel.text).first(panel.heading_lines);
    if (heading.empty())
        return true;
    const Rect bounds = bounds_of(heading);
    std::vector<Segment> segments;
    for (const CellEdge& edge : edges)
        std::ranges::copy(segments_of(edge.connector.points), std::back_inserter(segments));
    const auto is_free = [&](const Rect& place) {
        return std::ranges::none_of(segments, [&](const Segment& segment) {
            return passes_through(segment, place.grown(clearance));
        });
    };
    for (int distance = 0; distance < panel.rect.size(x_axis); ++distance) {
        for (const Point by : {Point{-distance, 0}, Point{distance, 0}}) {
            if ((distance == 0 || panel.rect.grown(-gap_to_frame).encloses(bounds.moved(by))) &&
                is_free(bounds.moved(by))) {
                for (TextLine& line : heading)
                    line.move(by);
                return true;
            }
        }
    }
    return false;
}

/// All that is in a scene, as an edge sees it: the boxes of its cells are open, and others solid.
Obstacles obstacles_in(const Scene& scene, const CellEdge& edge,
                       const std::set<const Panel*>& fixed_titles) {
    Obstacles obstacles;
    for (const Panel& box : scene.boxes) {
        if (std::ranges::count(edge.panels, &box) > 0) {
            obstacles.add_contents(box);
            if (box.has_frame)
                obstacles.add_outline(box.rect);
            if (fixed_titles.contains(&box))
                obstacles.add_text(std::span(box.text).first(box.heading_lines));
        } else if (std::ranges::count(edge.ends, box.visible_rect(), &RouteEnd::rect) > 0) {
            obstacles.add({box.visible_rect()});
        } else {
            obstacles.add_solid(box.visible_rect());
        }
    }
    if (scene.legend)
        obstacles.add_solid(scene.legend->rect);
    for (const Band& band : scene.bands) {
        obstacles.add_outline(band.rect);
        if (band.tab)
            obstacles.add_solid(*band.tab);
    }
    for (const Connector& connector : scene.edges)
        obstacles.add_edge(connector);
    return obstacles;
}

} // namespace

void CellEdges::draw_within(std::size_t box, Panel& panel, Diagnostics& warnings) const {
    std::vector<CellEdge> edges;
    for (std::size_t i = 0; i < spec_.cell_edges.size(); ++i)
        if (spec_.cell_edges[i].is_loop() && spec_.cell_edges[i].from.index == box)
            edges.push_back(make_cell_edge(spec_, i, end_sides_,
                                           [&](std::size_t) -> const Panel& { return panel; }, {}));
    if (edges.empty())
        return;
    Obstacles obstacles;
    obstacles.add_contents(panel);
    route_all(edges, [&](const CellEdge&) { return obstacles; });
    for (CellEdge& edge : edges) {
        set_label(edge, with_edges(obstacles, edges), ruler_);
        if (!edge.has_room_for_label() && !edge.ends[0].side && !edge.ends[1].side)
            try_detours(edge, edges, obstacles, ruler_);
        warn_of(edge, warnings);
    }
    for (CellEdge& edge : edges) {
        panel.rect = panel.rect.joined(edge.connector.bounds());
        panel.edges.push_back(std::move(edge.connector));
    }
}

std::vector<CrampedEdge> CellEdges::draw_between(Scene& scene) const {
    std::vector<CellEdge> edges;
    for (std::size_t i = 0; i < spec_.cell_edges.size(); ++i)
        if (!spec_.cell_edges[i].is_loop())
            edges.push_back(make_cell_edge(
                spec_, i, end_sides_,
                [&](std::size_t box) -> const Panel& { return scene.boxes[box]; }, scene.bands));
    if (edges.empty())
        return {};

    // A title steps aside for the edges. Only if it cannot do they go round it.
    std::set<const Panel*> fixed_titles;
    const ObstaclesFor obstacles_for = [&](const CellEdge& edge) {
        return obstacles_in(scene, edge, fixed_titles);
    };
    for (bool is_settled = false; !is_settled;) {
        route_all(edges, obstacles_for);
        is_settled = true;
        for (Panel& box : scene.boxes) {
            if (box.has_cells() && !fixed_titles.contains(&box) && !step_aside(box, edges)) {
                fixed_titles.insert(&box);
                is_settled = false;
            }
        }
    }
    for (const Panel& box : scene.boxes)
        fixed_titles.insert(&box);

    std::vector<CrampedEdge> cramped;
    for (CellEdge& edge : edges) {
        set_label(edge, with_edges(obstacles_for(edge), edges), ruler_);
        warn_of(edge, scene.warnings);
        if (edge.connector.label_has_paper)
            cramped.push_back(
                {edge.connector.index,
                 ruler_.wrap(edge.written->label, label_font, usual_label_measure).size});
        else if (edge.route.crosses_something || edge.route.follows_a_line)
            cramped.push_back({edge.connector.index});
    }
    for (CellEdge& edge : edges)
        scene.cell_edges.push_back(std::move(edge.connector));
    return cramped;
}

std::vector<EndSides> end_sides_in(const Scene& scene) {
    std::vector<EndSides> end_sides;
    const auto note = [&](const std::vector<Connector>& edges) {
        for (const Connector& edge : edges) {
            end_sides.resize(std::max(end_sides.size(), edge.index + 1));
            end_sides[edge.index] = edge.sides;
        }
    };
    note(scene.cell_edges);
    for (const Panel& box : scene.boxes)
        note(box.edges);
    return end_sides;
}

} // namespace figrender::spec
