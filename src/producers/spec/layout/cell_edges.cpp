#include "producers/spec/layout/cell_edges.hpp"

#include "base/containers.hpp"
#include "producers/spec/layout/box_edges.hpp"
#include "producers/spec/layout/label_placer.hpp"
#include "producers/spec/layout/matrix.hpp"
#include "producers/spec/painting/theme.hpp"
#include "producers/spec/routing/cell_routes.hpp"

#include <functional>

namespace figrender::spec {
namespace {

/// One edge on its way to being drawn.
struct CellEdge {
    Connector line;
    CellRequest request;
    std::vector<const Panel*> matrices; ///< Those that it ends in.
    CellRoute route;
    LabelPlace label;
};

/// The obstacles as they are before any edge at a cell is drawn.
using ObstaclesFor = std::function<Obstacles(const CellEdge&)>;

CellEdge make_cell_edge(const Spec& spec, const Plan& plan, std::size_t index, const Scene& scene) {
    const Edge& written = spec.cell_edges[index];
    CellEdge edge{connector_for(spec, written), {.edges = spec.cell_edges.size()}};
    edge.line.index = index;
    const auto end_of = [&](const EdgeEnd& end) {
        RouteEnd found{.side = end.side, .run_up = end.has_arrow ? arrow_length + 3 : 6};
        if (end.is_group) {
            found.rect = scene.groups[end.index].rect;
        } else if (const Panel& box = scene.boxes[end.index]; end.cells) {
            found.kind = RouteEnd::Kind::cells;
            found.rect = rect_of_cells(*end.cells, spec.boxes[end.index].matrix, box.borders);
            edge.matrices.push_back(&box);
        } else {
            found.rect = box.visible_rect();
            if (is_met_at_points(box.shape))
                found.centre = box.rect.centre();
        }
        return found;
    };
    edge.request.from = end_of(written.from);
    edge.request.to = end_of(written.to);
    if (edge.request.from.rect == edge.request.to.rect)
        part_loop_ends(edge.request.from, edge.request.to);
    if (plan.turns.contains(index))
        edge.request.planned = plan.turns.at(index);
    return edge;
}

Obstacles with_edges(Obstacles obstacles, std::span<const CellEdge> edges) {
    for (const CellEdge& edge : edges)
        obstacles.add_edge(edge.line);
    return obstacles;
}

void find_route(CellEdge& edge, Obstacles obstacles) {
    edge.route = find_cell_route(std::move(obstacles), edge.request);
    edge.line.points = edge.route.points;
    edge.line.turns = edge.route.turns;
}

/// Routes the edges with both ends in one box, or without one, those between boxes.
std::vector<CellEdge> route_all(const Spec& spec, const Plan& plan, const Scene& scene,
                                std::optional<std::size_t> box, const ObstaclesFor& obstacles_for) {
    std::vector<CellEdge> edges;
    for (std::size_t i = 0; i < spec.cell_edges.size(); ++i)
        if (const Edge& edge = spec.cell_edges[i]; edge.is_loop() ? edge.from.index == box : !box)
            edges.push_back(make_cell_edge(spec, plan, i, scene));
    // Those in line go first, since they have only one good way.
    std::stable_partition(edges.begin(), edges.end(), [](const CellEdge& edge) {
        return edge.request.from.rect.is_in_line_with(edge.request.to.rect);
    });
    for (CellEdge& edge : edges) {
        find_route(edge, with_edges(obstacles_for(edge), edges));
        const Edge& written = spec.cell_edges[edge.line.index];
        if (edge.route.points.empty())
            reject(written.position, "there is no way for this edge", "name other sides, or none");
        reach_outlines(written, scene.boxes, edge.line);
    }
    return edges;
}

std::vector<LabelSite> sites_beside(const Connector& edge) {
    constexpr int levels = 8; // On a slant, a label slides along one of these until it is clear.
    std::vector<LabelSite> sites;
    for (const Segment& segment : segments_of(edge.points)) {
        for (const int side : {-1, 1}) {
            if (!segment.is_slanted())
                sites.push_back({segment.bounds(), segment.axis(), side, 0, 0.5});
            for (int level = 1; segment.is_slanted() && level < levels; ++level) {
                const Point at = segment.part_way(level, levels);
                sites.push_back({{at, at}, x_axis, side, std::abs(2 * level - levels), 1});
            }
        }
    }
    return sites;
}

/// `obstacles` are all but the edge itself.
void place_label(CellEdge& edge, std::span<const Paragraph* const> wrappings, Obstacles obstacles) {
    obstacles.add_edge(edge.line);
    obstacles.all.insert(obstacles.all.end(), {{edge.request.from.rect}, {edge.request.to.rect}});
    const int reach = 2 * (wrappings.front()->size[x_axis] + wrappings.back()->size[y_axis]);
    LabelPlacer placer(edge.line.bounds().grown(reach), 1);
    for (const auto& [rect, cost] : obstacles.all)
        placer.add(rect, cost >= ObstacleCost::line       ? Overlap::collision
                         : cost == ObstacleCost::shading  ? Overlap::shading
                         : cost == ObstacleCost::nearness ? Overlap::crowded
                                                          : Overlap::none);
    for (const Panel* matrix : edge.matrices)
        placer.add(matrix->body().grown(3), Overlap::cells);
    edge.label =
        placer.find(edge.line.index, sites_beside(edge.line), wrappings, Overlap::collision)
            .value();
}

/// With no room for its label among the cells of one matrix, an edge may go round by one side.
void set_label(CellEdge& edge, const Edge& written, const Obstacles& others, Ruler& ruler) {
    constexpr int least_measure = 64;
    const auto wrappings = wrappings_of(written.label, ruler, least_measure);
    if (wrappings.empty())
        return;
    place_label(edge, wrappings, others);
    for (const Side side : {Side::top, Side::bottom, Side::right, Side::left}) {
        if (edge.label.overlap < Overlap::collision || !written.is_loop() ||
            edge.request.from.side || edge.request.to.side)
            break;
        CellEdge detour = edge;
        detour.request.from.side = detour.request.to.side = side;
        find_route(detour, others);
        if (detour.route.is_clear())
            place_label(detour, wrappings, others);
        if (detour.label.overlap < Overlap::collision)
            edge = std::move(detour);
    }
    edge.label.write_on(edge.line);
}

void label_all(std::vector<CellEdge>& edges, const Spec& spec, const ObstaclesFor& obstacles_for,
               Ruler& ruler, Diagnostics& warnings) {
    for (CellEdge& edge : edges) {
        const Edge& written = spec.cell_edges[edge.line.index];
        const std::span before(edges.data(), &edge);
        if (written.label.is_given())
            set_label(edge, written,
                      with_edges(with_edges(obstacles_for(edge), before),
                                 std::span(edges).subspan(before.size() + 1)),
                      ruler);
        if (edge.route.crosses_something)
            warnings.push_back(diagnose(Severity::warning, written.position,
                                        "this edge finds no way that crosses no text, brace or box",
                                        "name other sides for it, or enlarge `cell`"));
        if (edge.label.overlap == Overlap::collision)
            warnings.push_back(diagnose(Severity::warning, written.position,
                                        "there is no free place beside this edge for its label",
                                        "shorten the label, name other sides, or enlarge `cell`"));
    }
}

/// All that is in a scene, as an edge sees it: the boxes of its cells are open, and others solid.
Obstacles obstacles_in(const Scene& scene, bool with_headings, const CellEdge& edge) {
    Obstacles obstacles;
    for (const Panel& box : scene.boxes) {
        const Rect visible = box.visible_rect();
        if (std::ranges::count(edge.matrices, &box) > 0) {
            obstacles.add_contents(box);
            if (box.has_frame)
                obstacles.add_outline(box.rect);
            if (with_headings && box.heading_lines > 0)
                obstacles.add_solid(bounds_of(box.heading()));
        } else if (visible != edge.request.from.rect && visible != edge.request.to.rect) {
            obstacles.add_solid(visible);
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

void draw_edges_within(const Spec& spec, const Plan& plan, std::size_t box, Scene& matrices,
                       Ruler& ruler) {
    Panel& panel = matrices.boxes[box];
    Obstacles obstacles;
    obstacles.add_contents(panel);
    const ObstaclesFor obstacles_for = [&](const CellEdge&) { return obstacles; };
    std::vector<CellEdge> edges = route_all(spec, plan, matrices, box, obstacles_for);
    label_all(edges, spec, obstacles_for, ruler, panel.warnings);
    for (const CellEdge& edge : edges)
        panel.rect = panel.rect.joined(panel.edges.emplace_back(edge.line).bounds());
}

Cramped draw_edges_between(const Spec& spec, const Plan& plan, Scene& scene, Ruler& ruler) {
    const auto without_headings = std::bind_front(obstacles_in, std::cref(scene), false);
    const auto obstacles_for = std::bind_front(obstacles_in, std::cref(scene), true);
    std::vector<CellEdge> edges = route_all(spec, plan, scene, {}, without_headings);
    Cramped cramped;
    if (!move_headings_aside(scene.boxes, transformed(edges, &CellEdge::line), cramped.headings)) {
        edges = route_all(spec, plan, scene, {}, obstacles_for);
        for (std::size_t i = 0; i < spec.edges.size(); ++i)
            reach_outlines(spec.edges[i], scene.boxes, scene.edges[i]);
    }
    label_all(edges, spec, obstacles_for, ruler, scene.warnings);
    for (const auto& [line, request, matrices, route, label] : edges) {
        scene.cell_edges.push_back(line);
        if (line.label_has_paper || route.crosses_something || route.follows_a_line)
            cramped.edges.push_back(
                {line.index, line.turns, line.label_has_paper ? label.text->size : Size{}});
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
