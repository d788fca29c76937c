#include "producers/spec/layout/cell_edges.hpp"

#include "producers/spec/layout/cells.hpp"
#include "producers/spec/layout/trail_label.hpp"
#include "producers/spec/painting/theme.hpp"
#include "producers/spec/reading/limits.hpp"
#include "producers/spec/routing/trail.hpp"

#include <fmt/format.h>

#include <numeric>
#include <set>

namespace figrender::spec {
namespace {

/// One edge on its way to being drawn.
struct Errand {
    const Edge* edge = nullptr;
    std::array<Terminal, 2> ends;
    std::array<const Panel*, 2> panels{}; ///< Of the ends that are cells.
    std::optional<Course> guide;
    Connector connector;
    Trail trail;
    std::optional<TrailLabel> label;

    bool can_be_upright() const {
        return ends[0].rect.overlaps(ends[1].rect, x_axis) ||
               ends[0].rect.overlaps(ends[1].rect, y_axis);
    }
    bool has_room_for_label() const { return !label || label->is_clear; }
};

/// The terrain as it is before any errand is drawn.
using Survey = std::function<Terrain(const Errand&)>;

Terminal terminal_at(const EdgeEnd& end, const Rect& rect) {
    return {rect, end.side, end.cells.has_value(), end.has_arrow};
}

/// A loop needs two sides.
void part_loop_ends(std::array<Terminal, 2>& ends) {
    auto& [from, to] = ends;
    if (from.rect != to.rect)
        return;
    const auto before = [](Side side) {
        return all_sides[(static_cast<std::size_t>(side) + 3) % 4];
    };
    from.side = from.side.value_or(to.side ? opposite(before(*to.side)) : Side::right);
    if (!to.side || to.side == from.side)
        to.side = before(*from.side);
}

Errand errand_for(const Spec& spec, std::size_t index, const std::vector<Course>& courses,
                  const std::function<const Panel&(std::size_t box)>& panel_of,
                  std::span<const Band> bands) {
    const Edge& edge = spec.cell_edges[index];
    Errand errand{.edge = &edge,
                  .guide = courses.empty() ? std::nullopt : std::optional(courses[index]),
                  .connector = {.look = edge_look(spec, edge),
                                .arrow_at_start = edge.from.has_arrow,
                                .arrow_at_end = edge.to.has_arrow,
                                .index = index}};
    for (std::size_t i = 0; const EdgeEnd& end : {edge.from, edge.to}) {
        if (end.cells)
            errand.panels[i] = &panel_of(end.index);
        errand.ends[i] =
            terminal_at(end, end.cells     ? rect_of_cells(*end.cells, spec.boxes[end.index].matrix,
                                                           errand.panels[i]->borders)
                             : end.is_band ? std::ranges::find(bands, end.index, &Band::layer)->rect
                                           : panel_of(end.index).visible_rect());
        ++i;
    }
    part_loop_ends(errand.ends);
    return errand;
}

Terrain with_edges(Terrain terrain, std::span<const Errand> errands) {
    for (const Errand& errand : errands)
        terrain.add_edge(errand.connector);
    return terrain;
}

void route(Errand& errand, Terrain terrain) {
    for (std::size_t i = 0; i < errand.ends.size(); ++i)
        if (errand.panels[i])
            terrain.add_lines_of_cells(errand.panels[i]->borders, errand.ends[i].rect);
    add_terminals(terrain, errand.ends[0], errand.ends[1]);
    errand.trail = find_trail(terrain, errand.ends[0], errand.ends[1], errand.guide);
    if (errand.trail.points.empty())
        reject(errand.edge->position, "there is no way for this edge", "name other sides, or none");
    errand.connector.points = errand.trail.points;
    errand.connector.course = errand.trail.course;
}

/// Those that can be upright go first, since they have only one good way.
void route_all(std::vector<Errand>& errands, const Survey& survey) {
    std::stable_partition(errands.begin(), errands.end(), std::mem_fn(&Errand::can_be_upright));
    std::size_t effort = 0;
    for (std::size_t i = 0; i < errands.size(); ++i) {
        route(errands[i], with_edges(survey(errands[i]), std::span(errands).first(i)));
        effort += errands[i].trail.effort;
        if (effort > limits::routing_effort)
            reject(errands[i].edge->position, "the edges between cells are too tangled to route",
                   "show a few of them, or end them at the sides of their grids");
    }
}

void set_label(Errand& errand, Terrain terrain, Ruler& ruler) {
    if (errand.edge->label.in(ruler.language()).text.empty())
        return;
    std::vector<Rect> bodies;
    for (std::size_t i = 0; i < errand.ends.size(); ++i) {
        terrain.add_hazard({errand.ends[i].rect});
        if (errand.panels[i])
            bodies.push_back(errand.panels[i]->body());
    }
    const TrailLabel& label = errand.label.emplace(
        place_beside(errand.connector.points, errand.edge->label, terrain, bodies, ruler));
    errand.connector.label.clear();
    label.text->place(label.rect, Align::centre, errand.connector.look.ink, errand.connector.label);
    errand.connector.label_has_paper = label.is_over_cells || !label.is_clear;
}

/// With no room for its label among the cells, an edge may go round by one side.
void try_detours(Errand& errand, std::span<const Errand> all, Terrain terrain, Ruler& ruler) {
    for (const Errand& other : all)
        if (&other != &errand)
            terrain.add_edge(other.connector);
    for (const Side side : {Side::top, Side::bottom, Side::right, Side::left}) {
        Errand detour = errand;
        detour.ends[0].side = detour.ends[1].side = side;
        detour.connector.label.clear();
        route(detour, terrain);
        set_label(detour, with_edges(terrain, {&detour, 1}), ruler);
        if (detour.has_room_for_label() && !detour.trail.crosses_something) {
            errand = std::move(detour);
            return;
        }
    }
}

void warn_of(const Errand& errand, Diagnostics& warnings) {
    if (errand.trail.crosses_something)
        warnings.push_back(diagnose(Severity::warning, errand.edge->position,
                                    "this edge finds no way that crosses no text, brace or mark",
                                    "name other sides for it, or enlarge `cell`"));
    if (!errand.has_room_for_label())
        warnings.push_back(diagnose(Severity::warning, errand.edge->position,
                                    "there is no free place beside this edge for its label",
                                    "shorten the label, name other sides, or enlarge `cell`"));
}

/// Moves a title sideways, out of the way of the edges. False if it has nowhere to go.
bool step_aside(Panel& panel, std::span<const Errand> errands) {
    constexpr int clearance = 6;
    const std::span heading = std::span(panel.text).first(panel.heading_lines);
    if (heading.empty())
        return true;
    const Rect bounds = bounds_of(heading);
    const auto is_free = [&](const Rect& place) {
        return std::ranges::none_of(errands, [&](const Errand& errand) {
            const std::vector<Point>& points = errand.connector.points;
            return std::ranges::adjacent_find(points, [&](Point from, Point to) {
                       return passes_through(from, to, place.grown(clearance));
                   }) != points.end();
        });
    };
    for (int distance = 0; distance < panel.rect.size(x_axis); ++distance) {
        for (const Point by : {Point{-distance, 0}, Point{distance, 0}}) {
            if ((distance == 0 || panel.rect.grown(-4).encloses(bounds.moved(by))) &&
                is_free(bounds.moved(by))) {
                for (TextLine& line : heading)
                    line.move(by);
                return true;
            }
        }
    }
    return false;
}

/// All that is in a scene, as an errand sees it: the boxes of its cells are open, and others solid.
Terrain survey_scene(const Scene& scene, const Errand& errand,
                     const std::set<const Panel*>& fixed_titles) {
    Terrain terrain;
    for (const Panel& box : scene.boxes) {
        if (std::ranges::count(errand.panels, &box) > 0) {
            terrain.add_contents(box);
            if (box.has_frame)
                terrain.add_outline(box.rect);
            if (fixed_titles.contains(&box))
                terrain.add_text(std::span(box.text).first(box.heading_lines));
        } else if (std::ranges::count(errand.ends, box.visible_rect(), &Terminal::rect) > 0) {
            terrain.add_hazard({box.visible_rect()});
        } else {
            terrain.add_solid(box.visible_rect());
        }
    }
    if (scene.legend)
        terrain.add_solid(scene.legend->rect);
    for (const Band& band : scene.bands) {
        terrain.add_outline(band.rect);
        if (band.tab)
            terrain.add_solid(*band.tab);
    }
    for (const Connector& edge : scene.edges)
        terrain.add_edge(edge);
    return terrain;
}

} // namespace

void CellEdges::draw_within(std::size_t box, Panel& panel, Diagnostics& warnings) const {
    std::vector<Errand> errands;
    for (std::size_t i = 0; i < spec_.cell_edges.size(); ++i)
        if (spec_.cell_edges[i].is_loop() && spec_.cell_edges[i].from.index == box)
            errands.push_back(errand_for(spec_, i, courses_,
                                         [&](std::size_t) -> const Panel& { return panel; }, {}));
    if (errands.empty())
        return;
    Terrain terrain;
    terrain.add_contents(panel);
    route_all(errands, [&](const Errand&) { return terrain; });
    for (Errand& errand : errands) {
        set_label(errand, with_edges(terrain, errands), ruler_);
        if (!errand.has_room_for_label() && !errand.ends[0].side && !errand.ends[1].side)
            try_detours(errand, errands, terrain, ruler_);
        warn_of(errand, warnings);
    }
    for (Errand& errand : errands) {
        panel.rect = panel.rect.joined(errand.connector.bounds());
        panel.edges.push_back(std::move(errand.connector));
    }
}

std::vector<Squeeze> CellEdges::draw_between(Scene& scene) const {
    std::vector<Errand> errands;
    for (std::size_t i = 0; i < spec_.cell_edges.size(); ++i)
        if (!spec_.cell_edges[i].is_loop())
            errands.push_back(errand_for(
                spec_, i, courses_,
                [&](std::size_t box) -> const Panel& { return scene.boxes[box]; }, scene.bands));
    if (errands.empty())
        return {};

    // A title steps aside for the edges. Only if it cannot do they go round it.
    std::set<const Panel*> fixed_titles;
    const Survey survey = [&](const Errand& errand) {
        return survey_scene(scene, errand, fixed_titles);
    };
    for (bool is_settled = false; !is_settled;) {
        route_all(errands, survey);
        is_settled = true;
        for (Panel& box : scene.boxes) {
            if (box.has_cells() && !fixed_titles.contains(&box) && !step_aside(box, errands)) {
                fixed_titles.insert(&box);
                is_settled = false;
            }
        }
    }
    for (const Panel& box : scene.boxes)
        fixed_titles.insert(&box);

    std::vector<Squeeze> squeezes;
    for (Errand& errand : errands) {
        set_label(errand, with_edges(survey(errand), errands), ruler_);
        warn_of(errand, scene.warnings);
        const bool label_is_squeezed = errand.label && errand.connector.label_has_paper;
        if (label_is_squeezed || errand.trail.crosses_something || errand.trail.follows_a_line)
            squeezes.push_back(
                {errand.connector.index, label_is_squeezed
                                             ? ruler_.wrap(errand.edge->label, label_font, 110).size
                                             : Size{}});
    }
    for (Errand& errand : errands)
        scene.cell_edges.push_back(std::move(errand.connector));
    return squeezes;
}

std::vector<Course> courses_in(const Scene& scene) {
    std::vector<Course> courses;
    const auto note = [&](const std::vector<Connector>& edges) {
        for (const Connector& edge : edges) {
            courses.resize(std::max(courses.size(), edge.index + 1));
            courses[edge.index] = edge.course;
        }
    };
    note(scene.cell_edges);
    for (const Panel& box : scene.boxes)
        note(box.edges);
    return courses;
}

} // namespace figrender::spec
