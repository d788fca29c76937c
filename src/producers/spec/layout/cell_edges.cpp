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
    std::optional<EndSides> preferred;
    Connector connector;
    CellRoute route;
    bool has_room_for_label = true;

    bool can_be_upright() const {
        return ends[0].rect.overlaps(ends[1].rect, x_axis) ||
               ends[0].rect.overlaps(ends[1].rect, y_axis);
    }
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

RouteEnd route_end_of(const EdgeEnd& end, const Spec& spec, std::span<const Panel> boxes,
                      std::span<const Band> bands) {
    if (end.is_band)
        return {std::ranges::find(bands, end.index, &Band::layer)->rect, end.side, end.has_arrow};
    const Panel& box = boxes[end.index];
    if (!end.cells)
        return {box.visible_rect(), end.side, end.has_arrow};
    return {rect_of_cells(*end.cells, spec.boxes[end.index].matrix, box.borders), end.side,
            end.has_arrow, &box};
}

CellEdge make_cell_edge(const Spec& spec, const Plan& plan, std::size_t index,
                        std::span<const Panel> boxes, std::span<const Band> bands) {
    const Edge& written = spec.cell_edges[index];
    CellEdge edge{.written = &written,
                  .ends = {route_end_of(written.from, spec, boxes, bands),
                           route_end_of(written.to, spec, boxes, bands)},
                  .connector = {.look = edge_look(spec, written),
                                .arrow_at_start = written.from.has_arrow,
                                .arrow_at_end = written.to.has_arrow,
                                .index = index}};
    if (plan.end_sides.contains(index))
        edge.preferred = plan.end_sides.at(index);
    part_loop_ends(edge.ends);
    return edge;
}

Obstacles with_edges(Obstacles obstacles, std::span<const CellEdge> edges) {
    for (const CellEdge& edge : edges)
        obstacles.add_edge(edge.connector);
    return obstacles;
}

void find_route(CellEdge& edge, Obstacles obstacles) {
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
    for (const RouteEnd& end : edge.ends) {
        obstacles.all.push_back({end.rect});
        if (end.matrix)
            bodies.push_back(end.matrix->body());
    }
    edge.has_room_for_label =
        place_beside(edge.connector, edge.written->label, obstacles, bodies, ruler);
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
        if (detour.has_room_for_label && !detour.route.crosses_something) {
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
    if (!edge.has_room_for_label)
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
        if (std::ranges::count(edge.ends, &box, &RouteEnd::matrix) > 0) {
            obstacles.add_contents(box);
            if (box.has_frame)
                obstacles.add_outline(box.rect);
            if (fixed_titles.contains(&box))
                obstacles.add_text(std::span(box.text).first(box.heading_lines));
        } else if (std::ranges::count(edge.ends, box.visible_rect(), &RouteEnd::rect) > 0) {
            obstacles.all.push_back({box.visible_rect()});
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

void draw_edges_within(const Spec& spec, const Plan& plan, std::size_t box,
                       std::vector<Panel>& matrices, Ruler& ruler) {
    Panel& panel = matrices[box];
    std::vector<CellEdge> edges;
    for (std::size_t i = 0; i < spec.cell_edges.size(); ++i)
        if (spec.cell_edges[i].is_loop() && spec.cell_edges[i].from.index == box)
            edges.push_back(make_cell_edge(spec, plan, i, matrices, {}));
    if (edges.empty())
        return;
    Obstacles obstacles;
    obstacles.add_contents(panel);
    route_all(edges, [&](const CellEdge&) { return obstacles; });
    for (CellEdge& edge : edges) {
        set_label(edge, with_edges(obstacles, edges), ruler);
        if (!edge.has_room_for_label && !edge.ends[0].side && !edge.ends[1].side)
            try_detours(edge, edges, obstacles, ruler);
        warn_of(edge, panel.warnings);
        panel.rect = panel.rect.joined(edge.connector.bounds());
        panel.edges.push_back(edge.connector);
    }
}

std::vector<CrampedEdge> draw_edges_between(const Spec& spec, const Plan& plan, Scene& scene,
                                            Ruler& ruler) {
    std::vector<CellEdge> edges;
    for (std::size_t i = 0; i < spec.cell_edges.size(); ++i)
        if (!spec.cell_edges[i].is_loop())
            edges.push_back(make_cell_edge(spec, plan, i, scene.boxes, scene.bands));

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
        set_label(edge, with_edges(obstacles_for(edge), edges), ruler);
        warn_of(edge, scene.warnings);
        const Connector& drawn = scene.cell_edges.emplace_back(edge.connector);
        if (drawn.label_has_paper)
            cramped.push_back(
                {drawn.index, drawn.sides,
                 ruler.wrap(edge.written->label, label_font, usual_label_measure).size});
        else if (edge.route.crosses_something || edge.route.follows_a_line)
            cramped.push_back({drawn.index, drawn.sides});
    }
    return cramped;
}

std::map<std::size_t, EndSides> end_sides_in(const Scene& scene) {
    std::map<std::size_t, EndSides> end_sides;
    for (const Connector& edge : scene.cell_edges)
        end_sides[edge.index] = edge.sides;
    for (const Panel& box : scene.boxes)
        for (const Connector& edge : box.edges)
            end_sides[edge.index] = edge.sides;
    return end_sides;
}

} // namespace figrender::spec
