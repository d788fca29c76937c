#include "producers/spec/layout/layout.hpp"

#include "base/containers.hpp"
#include "producers/spec/layout/box_edge_labels.hpp"
#include "producers/spec/layout/box_edges.hpp"
#include "producers/spec/layout/enclosures.hpp"
#include "producers/spec/layout/legend.hpp"
#include "producers/spec/layout/panels.hpp"
#include "producers/spec/painting/theme.hpp"
#include "producers/spec/reading/texts.hpp"

#include <climits>

namespace figrender::spec {
namespace {

constexpr int page_margin = 14;
constexpr int caption_gap = 14;      // Below the title, and above a legend at the foot.
constexpr int caption_measure = 480; // These two may be this wide, however narrow the grid is.
constexpr Size least_box{40, 24};
constexpr int row_gutter = 36;

// Columns grow to be as wide as the widest box of text, within these bounds.
constexpr int least_even_width = 84;
constexpr int most_even_width = 200;

/// How hard to press a figure together.
struct Density {
    int measure = 0; ///< For the text in one column.
    int gutter = 0;
    Narrowing labels;
};

/// The first that keeps to the spec's `width` is used.
constexpr std::array<Density, 9> densities{{
    {230, 40, {1, 80}},
    {230, 32, {3, 64}},
    {180, 32, {3, 64}},
    {155, 28, {4, 52}},
    {135, 28, {6, 52}},
    {115, 24, {10, 40}},
    {95, 24, {10, 40}},
    {75, 24, {20, 40}},
    {55, 24, {20, 40}},
}};

/// Lays a figure out at one density.
class Composer {
public:
    Composer(const Spec& spec, const Plan& plan, const Matrices& matrices, Ruler& ruler,
             Density density)
        : spec_(spec), plan_(plan), grid_(plan.grid),
          contents_(spec, matrices, ruler, density.measure),
          enclosures_(spec, plan, ruler, density.measure), ruler_(ruler), density_(density),
          legend_entries_(static_cast<int>(legend(1).tiles.size())),
          width_limit_(spec.width.value_or(INT_MAX / 2) - 2 * page_margin) {}

    /// Leaves out the costly edges at cells if it is wider than `give_up_width` even without them.
    Scene run(int give_up_width) {
        BoxEdgeLabels labels(spec_, plan_, ruler_, density_.labels);
        for (;;) {
            // Widths come first, since a box's height depends on where its text wraps.
            spacing_[x_axis] = space_axis(plan_, x_axis, wishes_across(), labels.reservations());
            spacing_[y_axis] = space_axis(plan_, y_axis, wishes_down(), labels.reservations());
            if (enlarge_crowded_shapes())
                continue;
            Scene scene = frame();
            scene.groups = enclosures_.draw(tracks());
            draw_boxes(scene);
            draw_box_edges(spec_, plan_.lanes, spacing_, scene);
            const Rect bounds{{page_margin / 2, spacing_[y_axis].starts.front() - page_margin / 2},
                              {scene.size[x_axis] - page_margin / 2,
                               spacing_[y_axis].starts.back() + page_margin / 2}};
            if (!labels.place(scene, spacing_, bounds))
                continue;
            if (scene.size[x_axis] > give_up_width)
                return scene;
            if (!make_room(draw_edges_between(spec_, plan_, scene, ruler_), scene) &&
                !widen_margins(scene))
                return scene;
        }
    }

private:
    Borders tracks() const { return {spacing_[x_axis].starts, spacing_[y_axis].starts}; }
    Rect rect_of(const Area& area) const { return rect_between(grid_.block_of(area), tracks()); }

    Panel legend(int columns) const {
        return draw_legend(spec_, ruler_, density_.measure, columns);
    }

    AxisWishes wishes_for(Axis axis, int gutter, const std::vector<int>& box_sizes) const {
        AxisWishes wishes;
        for (const Track track : grid_.tracks[axis])
            wishes.least_sizes.push_back(track == Track::cell     ? least_box[axis]
                                         : track == Track::gutter ? gutter
                                                                  : 0);
        enclosures_.add_wishes(axis, wishes);
        for (const auto& [track, size] : widened_[axis])
            wishes.least_sizes[track] = size;
        if (spec_.legend)
            wishes.demands.push_back({grid_.block_of(*spec_.legend)[axis],
                                      legend(spec_.legend->columns.count()).rect.size(axis)});
        for (std::size_t i = 0; i < spec_.boxes.size(); ++i) {
            const Box& box = spec_.boxes[i];
            wishes.demands.push_back({grid_.block_of(box.area)[axis], box_sizes[i]});
            // It must fit on both sides of its middle track.
            const Range cells = box.area[axis];
            for (int cell = cells.first; is_met_at_points(box.shape) && cell <= cells.last; ++cell)
                wishes.demands.push_back({{grid_.cells[axis][cell], grid_.cells[axis][cell]},
                                          (box_sizes[i] + cells.count() - 1) / cells.count()});
        }
        return wishes;
    }

    AxisWishes wishes_across() const {
        std::vector<int> widths;
        int even_size = least_even_width;
        for (const Box& box : spec_.boxes) {
            widths.push_back(contents_.width(widths.size()));
            if (box.area.columns.count() == 1 && box.matrix.count[y_axis] == 0)
                even_size = std::max(even_size, std::min(widths.back(), most_even_width));
        }
        AxisWishes wishes = wishes_for(x_axis, density_.gutter, widths);
        wishes.limit = width_limit_;
        wishes.even_size = even_size;
        return wishes;
    }

    AxisWishes wishes_down() const {
        const std::vector<int> widths = transformed(spec_.boxes, [&](const Box& box) {
            return spacing_[x_axis].size(grid_.block_of(box.area).columns);
        });
        return wishes_for(y_axis, row_gutter, contents_.heights(widths));
    }

    /// Edges that share a point of a shape stand beside it. They must not get as far as those at
    /// the next point. False if no shape had to grow for that.
    bool enlarge_crowded_shapes() {
        bool has_grown = false;
        const auto enlarge_for = [&](const EdgeEnd& end, int index) {
            if (end.is_group || !is_met_at_points(spec_.boxes[end.index].shape))
                return;
            const Lane& lane = plan_.lanes.all[index];
            const Spacing& across = spacing_[other(lane.along)];
            const int offset = std::abs(across.lanes[index] - across.middle(lane.track));
            has_grown |= contents_.enlarge(end.index, 4 * offset + 2 * lane_pitch);
        };
        for (std::size_t i = 0; i < spec_.edges.size(); ++i) {
            enlarge_for(spec_.edges[i].from, plan_.lanes.of_edge[i].first);
            enlarge_for(spec_.edges[i].to, plan_.lanes.of_edge[i].last);
        }
        return has_grown;
    }

    /// Starts a scene with what surrounds the grid, and moves the grid to its place in it.
    Scene frame() {
        const int grid_width = spacing_[x_axis].starts.back();
        const int measure = std::max(grid_width, std::min(width_limit_, caption_measure));
        const Paragraph& title = ruler_.wrap(spec_.title, title_font, measure);
        int legend_columns = spec_.legend ? 0 : legend_entries_;
        while (legend_columns > 1 && legend(legend_columns).rect.size(x_axis) > measure)
            --legend_columns;
        const Size foot = legend_columns > 0 ? legend(legend_columns).rect.high : Size{};
        const int width = std::max({grid_width, title.size[x_axis], foot[x_axis]});

        Scene scene;
        title.place(Rect::at({page_margin, page_margin}, {width, 0}), Align::centre, text_ink,
                    scene.title);
        spacing_[x_axis].shift(page_margin + (width - grid_width) / 2);
        spacing_[y_axis].shift(page_margin +
                               (title.lines.empty() ? 0 : title.size[y_axis] + caption_gap));
        int bottom = spacing_[y_axis].starts.back();
        if (legend_columns > 0) {
            scene.legend = legend(legend_columns);
            scene.legend->move({page_margin + (width - foot[x_axis]) / 2, bottom + caption_gap});
            bottom = scene.legend->rect.high[y_axis];
        } else if (spec_.legend && legend_entries_ > 0) {
            scene.legend = legend(spec_.legend->columns.count());
            scene.legend->move(rect_of(*spec_.legend).low);
            scene.legend->rect.high[x_axis] = rect_of(*spec_.legend).high[x_axis];
        }
        scene.size = {width + 2 * page_margin, bottom + page_margin};
        return scene;
    }

    void draw_boxes(Scene& scene) const {
        const Borders borders = tracks();
        std::vector<Rect> rooms = transformed(spec_.boxes, [&](const Box& box) {
            return rect_between(is_met_at_points(box.shape) ? Block::of(grid_.middle_of(box.area))
                                                            : grid_.block_of(box.area),
                                borders);
        });
        contents_.keep_low(rooms,
                           [&](int row) { return height_of_ports(grid_.cells[y_axis][row]); });
        scene.boxes = contents_.draw(rooms);
    }

    /// About the middle of a track, with room for the corners of a box.
    int height_of_ports(int track) const {
        int furthest = 0;
        for (const int lane : plan_.lanes.in_track[y_axis][track])
            furthest = std::max(
                furthest, std::abs(spacing_[y_axis].lanes[lane] - spacing_[y_axis].middle(track)));
        return 2 * (furthest + lane_pitch);
    }

    /// For the edges at cells. False if nothing may change any more.
    bool make_room(const Cramped& cramped, const Scene& scene) {
        // Each round routes all the edges again, so large figures get few.
        const int most_rounds =
            std::clamp(120 / (static_cast<int>(scene.cell_edges.size()) + 1), 1, 8);
        if (++rounds_ > most_rounds)
            return false;
        bool has_changed = false;
        for (const CrampedHeading& heading : cramped.headings)
            has_changed |= contents_.make_room(
                heading, width_limit_ - spacing_[x_axis].size({0, grid_.count(x_axis) - 1}));
        if (has_changed) // Its edges are cramped only because they go round it.
            return true;
        for (const CrampedEdge& edge : cramped.edges)
            has_changed |= widen_gutter(edge);
        return has_changed;
    }

    /// The one by which the edge leaves its box. False if it has had enough.
    bool widen_gutter(const CrampedEdge& cramped) {
        constexpr int most_widenings = 2;
        if (++widenings_[cramped.edge] > most_widenings)
            return false;
        const Edge& edge = spec_.cell_edges[cramped.edge];
        const std::vector<Side>& headings = cramped.turns.headings;
        const Side side = edge.from.cells ? headings.front() : opposite(headings.back());
        const Axis axis = axis_of(side);
        const Range box = grid_.block_of(spec_, edge.from.cells ? edge.from : edge.to)[axis];
        const int track = direction_of(side) > 0 ? box.last + 1 : box.first - 1;
        int& size = widened_[axis][track];
        size = std::max(
            {size, spacing_[axis].size(track) + lane_pitch, cramped.label[axis] + 2 * lane_pitch});
        return true;
    }

    /// Takes in the edges at cells that go round the outside. False if none does.
    bool widen_margins(const Scene& scene) {
        const Rect room =
            rect_between({{0, grid_.count(x_axis) - 1}, {0, grid_.count(y_axis) - 1}}, tracks());
        Rect needed = room;
        for (const Connector& edge : scene.cell_edges)
            needed = needed.joined(edge.bounds());
        for (const Side side : all_sides) {
            const int track = direction_of(side) > 0 ? grid_.count(axis_of(side)) - 1 : 0;
            if (const int lacking = std::abs(needed.edge(side) - room.edge(side)); lacking > 0)
                widened_[axis_of(side)][track] = spacing_[axis_of(side)].size(track) + lacking;
        }
        return needed != room;
    }

    const Spec& spec_;
    const Plan& plan_;
    const Grid& grid_;
    BoxContents contents_;
    Enclosures enclosures_;
    Ruler& ruler_;
    Density density_;
    int legend_entries_;
    int width_limit_;
    std::array<Spacing, 2> spacing_;
    std::array<std::map<int, int>, 2> widened_; ///< The least sizes of tracks, for edges at cells.
    std::map<std::size_t, int> widenings_;      ///< How many each such edge has had.
    int rounds_ = 0;
};

} // namespace

Scene lay_out(const Spec& spec, const Plan& plan, std::size_t language, Typesetting& typesetting) {
    Ruler ruler(typesetting, spec, language);
    const Matrices matrices = draw_matrices(spec, plan, ruler);

    const int limit = spec.width.value_or(INT_MAX);
    Scene best{.size = {INT_MAX, INT_MAX}};
    int narrowest = INT_MAX; // Also of the scenes that were given up.
    for (std::size_t i = 0; i < densities.size(); ++i) {
        const bool is_last = i + 1 == densities.size();
        // No density saves three quarters of the width, so then only the last is worth its time.
        if (i > 0 && !is_last && narrowest / 4 > limit)
            continue;
        const int give_up_width = spec.cell_edges.empty() || is_last ? INT_MAX : limit;
        Scene scene = Composer(spec, plan, matrices, ruler, densities[i]).run(give_up_width);
        narrowest = std::min(narrowest, scene.size[x_axis]);
        if (scene.size[x_axis] < best.size[x_axis] && scene.size[x_axis] <= give_up_width)
            best = std::move(scene);
        if (best.size[x_axis] <= limit)
            break;
    }
    best.shown_width = std::min(best.size[x_axis], limit);
    best.font_family = spec.font;
    best.name = ruler.words_of(spec.title);
    best.description = rich_text_of(spec.description.in(language)).text;
    for (const Panel& box : best.boxes)
        add_new(best.warnings, box.warnings);
    return best;
}

Plan plan_figure(const Spec& spec, Typesetting& typesetting) {
    Plan plan = make_plan(spec);
    // Each language keeps the turns of the one before it, except where its own text is in the way.
    for (std::size_t i = 0; i < spec.languages.size() && !spec.cell_edges.empty(); ++i)
        if (i == 0 || is_written_in(spec, i))
            plan.turns = turns_in(lay_out(spec, plan, i, typesetting));
    return plan;
}

} // namespace figrender::spec
