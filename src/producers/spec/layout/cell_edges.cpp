#include "producers/spec/layout/cell_edges.hpp"

#include "base/containers.hpp"
#include "producers/spec/layout/box_edges.hpp"
#include "producers/spec/layout/cell_edge_labels.hpp"
#include "producers/spec/layout/matrix.hpp"
#include "producers/spec/painting/theme.hpp"
#include "producers/spec/routing/cell_routes.hpp"

#include <functional>
#include <set>

namespace figrender::spec {
namespace {

/// One edge on its way to being drawn.
struct CellEdge {
    const Edge* written = nullptr;
    std::array<RouteEnd, 2> ends;
    std::vector<const Panel*> matrices; ///< Those that it ends in.
    std::optional<Turns> planned;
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
                      std::span<const Enclosure> groups) {
    RouteEnd found{.side = end.side, .run_up = end.has_arrow ? arrow_length + 3 : 6};
    if (end.is_group) {
        found.rect = groups[end.index].rect;
    } else if (const Panel& box = boxes[end.index]; end.cells) {
        found.kind = RouteEnd::Kind::cells;
        found.rect = rect_of_cells(*end.cells, spec.boxes[end.index].matrix, box.borders);
    } else {
        found.rect = box.visible_rect();
        if (is_met_at_points(box.shape))
            found.centre = box.rect.centre();
    }
    return found;
}

CellEdge make_cell_edge(const Spec& spec, const Plan& plan, std::size_t index,
                        std::span<const Panel> boxes, std::span<const Enclosure> groups) {
    const Edge& written = spec.cell_edges[index];
    CellEdge edge{.written = &written,
                  .ends = {route_end_of(written.from, spec, boxes, groups),
                           route_end_of(written.to, spec, boxes, groups)},
                  .connector = {.look = edge_look(spec, written),
                                .arrow_at_start = written.from.has_arrow,
                                .arrow_at_end = written.to.has_arrow,
                                .index = index}};
    for (const EdgeEnd& end : {written.from, written.to})
        if (end.cells)
            edge.matrices.push_back(&boxes[end.index]);
    if (plan.turns.contains(index))
        edge.planned = plan.turns.at(index);
    part_loop_ends(edge.ends);
    return edge;
}

Obstacles with_edges(Obstacles obstacles, std::span<const CellEdge> edges) {
    for (const CellEdge& edge : edges)
        obstacles.add_edge(edge.connector);
    return obstacles;
}

void find_route(CellEdge& edge, Obstacles obstacles, std::size_t edges) {
    for (const Panel* matrix : edge.matrices)
        for (const RouteEnd& end : edge.ends)
            if (matrix->body().encloses(end.rect))
                obstacles.add_lines_of_cells(matrix->borders, end.rect);
    edge.route =
        find_cell_route(std::move(obstacles), edge.ends[0], edge.ends[1], edge.planned, edges);
    if (edge.route.points.empty())
        reject(edge.written->position, "there is no way for this edge",
               "name other sides, or none");
    edge.connector.points = edge.route.points;
    edge.connector.turns = edge.route.turns;
}

/// Those that can be upright go first, since they have only one good way.
void route_all(std::vector<CellEdge>& edges, const ObstaclesFor& obstacles_for) {
    std::stable_partition(edges.begin(), edges.end(), std::mem_fn(&CellEdge::can_be_upright));
    for (std::size_t i = 0; i < edges.size(); ++i)
        find_route(edges[i], with_edges(obstacles_for(edges[i]), std::span(edges).first(i)),
                   edges.size());
}

void set_label(CellEdge& edge, Obstacles obstacles, Ruler& ruler) {
    if (edge.written->label.in(ruler.language()).text.empty())
        return;
    for (const RouteEnd& end : edge.ends)
        obstacles.all.push_back({end.rect});
    const std::vector<Rect> bodies = transformed(edge.matrices, &Panel::body);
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
        find_route(detour, obstacles, all.size());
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
                                    "this edge finds no way that crosses no text, brace or box",
                                    "name other sides for it, or enlarge `cell`"));
    if (!edge.has_room_for_label)
        warnings.push_back(diagnose(Severity::warning, edge.written->position,
                                    "there is no free place beside this edge for its label",
                                    "shorten the label, name other sides, or enlarge `cell`"));
}

std::vector<Segment> segments_of_all(std::span<const CellEdge> edges, bool only_straight) {
    std::vector<Segment> segments;
    for (const CellEdge& edge : edges)
        if (!only_straight || (edge.route.points.size() == 2 && !edge.route.turns.is_slanted))
            append(segments, segments_of(edge.route.points));
    return segments;
}

/// All that is in a scene, as an edge sees it: the boxes of its cells are open, and others solid.
Obstacles obstacles_in(const Scene& scene, const CellEdge& edge,
                       const std::set<const Panel*>& fixed_headings) {
    Obstacles obstacles;
    for (const Panel& box : scene.boxes) {
        if (std::ranges::count(edge.matrices, &box) > 0) {
            obstacles.add_contents(box);
            if (box.has_frame)
                obstacles.add_outline(box.rect);
            if (fixed_headings.contains(&box))
                obstacles.add_text(box.heading());
        } else if (std::ranges::count(edge.ends, box.visible_rect(), &RouteEnd::rect) > 0) {
            obstacles.all.push_back({box.visible_rect()});
        } else {
            obstacles.add_solid(box.visible_rect());
        }
    }
    if (scene.legend)
        obstacles.add_solid(scene.legend->rect);
    for (const Enclosure& group : scene.groups) {
        obstacles.add_outline(group.rect);
        if (group.tab)
            obstacles.add_solid(*group.tab);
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

Cramped draw_edges_between(const Spec& spec, const Plan& plan, Scene& scene, Ruler& ruler) {
    std::vector<CellEdge> edges;
    // A heading steps aside for all the edges, or else for the straight ones. The rest go round it.
    Cramped cramped;
    std::set<const Panel*> fixed_headings;
    const ObstaclesFor obstacles_for = [&](const CellEdge& edge) {
        return obstacles_in(scene, edge, fixed_headings);
    };
    for (bool is_settled = false; !is_settled;) {
        edges.clear();
        for (std::size_t i = 0; i < spec.cell_edges.size(); ++i)
            if (!spec.cell_edges[i].is_loop())
                edges.push_back(make_cell_edge(spec, plan, i, scene.boxes, scene.groups));
        route_all(edges, obstacles_for);
        is_settled = true;
        const std::vector<Segment> all = segments_of_all(edges, false);
        const std::vector<Segment> straight = segments_of_all(edges, true);
        for (std::size_t i = 0; i < scene.boxes.size(); ++i) {
            Panel& box = scene.boxes[i];
            if (!box.has_cells() || fixed_headings.contains(&box))
                continue;
            // With no frame, a box ends where its heading does, and other edges may depend on that.
            const Rect visible = box.visible_rect();
            const bool is_clear = step_aside(box, all);
            if (is_clear && box.visible_rect() == visible)
                continue;
            if (!is_clear && !step_aside(box, straight))
                if (const auto heading = cramped_heading(scene.boxes, i, straight))
                    cramped.headings.push_back(*heading);
            fixed_headings.insert(&box);
            is_settled = false;
        }
    }
    for (const Panel& box : scene.boxes)
        fixed_headings.insert(&box);

    for (std::size_t i = 0; i < spec.edges.size(); ++i)
        reach_outlines(spec.edges[i], scene.boxes, scene.edges[i]);
    for (CellEdge& edge : edges)
        reach_outlines(*edge.written, scene.boxes, edge.connector);
    for (CellEdge& edge : edges) {
        set_label(edge, with_edges(obstacles_for(edge), edges), ruler);
        warn_of(edge, scene.warnings);
        const Connector& drawn = scene.cell_edges.emplace_back(edge.connector);
        if (drawn.label_has_paper)
            cramped.edges.push_back(
                {drawn.index, drawn.turns,
                 ruler.wrap(edge.written->label, label_font, usual_label_measure).size});
        else if (edge.route.crosses_something || edge.route.follows_a_line)
            cramped.edges.push_back({drawn.index, drawn.turns});
    }
    return cramped;
}

std::map<std::size_t, Turns> turns_in(const Scene& scene) {
    std::map<std::size_t, Turns> turns;
    for (const Connector& edge : scene.cell_edges)
        turns[edge.index] = edge.turns;
    for (const Panel& box : scene.boxes)
        for (const Connector& edge : box.edges)
            turns[edge.index] = edge.turns;
    return turns;
}

} // namespace figrender::spec
