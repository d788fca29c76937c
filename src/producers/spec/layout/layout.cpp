#include "producers/spec/layout/layout.hpp"

#include "producers/spec/layout/box_edge_labels.hpp"
#include "producers/spec/layout/cell_edges.hpp"
#include "producers/spec/layout/panels.hpp"
#include "producers/spec/painting/theme.hpp"
#include "producers/spec/reading/texts.hpp"

#include <climits>

namespace figrender::spec {
namespace {

constexpr int page_margin = 14;
constexpr int band_padding = 16;
constexpr Size tab_padding{12, 3};
constexpr int tab_clearance = 12;
constexpr int caption_gap = 14;      // Below the title, and above a legend at the foot.
constexpr int caption_measure = 480; // These two may be this wide, however narrow the grid is.
constexpr Size least_box{40, 24};
constexpr int row_gutter = 36;
constexpr int gutter_above_band = 28; // Less, since a border parts layers well by itself.
constexpr int gutter_above_tab = 18;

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
    Composer(const Spec& spec, const Plan& plan, const BoxContents& contents, Ruler& ruler,
             Density density)
        : spec_(spec), plan_(plan), grid_(plan.grid), contents_(contents), ruler_(ruler),
          density_(density), legend_entries_(static_cast<int>(legend(1).tiles.size())),
          width_limit_(spec.width.value_or(INT_MAX / 2) - 2 * page_margin) {}

    /// Leaves out the costly edges at cells if it is wider than `give_up_width` even without them.
    Scene run(int give_up_width) {
        BoxEdgeLabels labels(spec_, plan_, ruler_, density_.labels);
        for (;;) {
            // Widths come first, since a box's height depends on where its text wraps.
            spacing_[x_axis] = space_axis(plan_, x_axis, wishes_across(), labels.reservations());
            spacing_[y_axis] = space_axis(plan_, y_axis, wishes_down(), labels.reservations());
            Scene scene = frame();
            draw_bands(scene);
            draw_boxes(scene);
            draw_edges(scene);
            const Rect bounds{{page_margin / 2, spacing_[y_axis].starts.front() - page_margin / 2},
                              {scene.size[x_axis] - page_margin / 2,
                               spacing_[y_axis].starts.back() + page_margin / 2}};
            if (!labels.place(scene, spacing_, bounds))
                continue;
            if (scene.size[x_axis] > give_up_width)
                return scene;
            const bool has_widened =
                widen_gutters(draw_edges_between(spec_, plan_, scene, ruler_), scene);
            if (!has_widened && !widen_margins(scene))
                return scene;
        }
    }

private:
    Rect rect_of(const Block& block) const {
        const auto& [across, down] = spacing_;
        return {{across.starts[block.columns.first], down.starts[block.rows.first]},
                {across.starts[block.columns.last + 1], down.starts[block.rows.last + 1]}};
    }

    Panel legend(int columns) const {
        return draw_legend(spec_, ruler_, density_.measure, columns);
    }

    const Paragraph& tab_text(std::size_t layer) const {
        return ruler_.wrap(spec_.layers[layer].label, heading_font,
                           density_.measure * std::min(spec_.columns, 2));
    }

    Size tab_size(std::size_t layer) const {
        const Size text = tab_text(layer).size;
        return {text[x_axis] + 2 * tab_padding[x_axis], text[y_axis] + 2 * tab_padding[y_axis]};
    }

    bool has_tab(std::size_t layer) const { return !tab_text(layer).lines.empty(); }

    AxisWishes wishes_for(Axis axis, int gutter) const {
        AxisWishes wishes;
        for (const Track track : grid_.tracks[axis])
            wishes.least_sizes.push_back(track == Track::cell      ? least_box[axis]
                                         : track == Track::gutter  ? gutter
                                         : track == Track::padding ? band_padding
                                                                   : 0);
        for (const auto& [track, size] : widened_[axis])
            wishes.least_sizes[track] = size;
        if (grid_.legend)
            wishes.demands.push_back(
                {(*grid_.legend)[axis], legend(spec_.legend->columns.count()).rect.size(axis)});
        return wishes;
    }

    AxisWishes wishes_across() const {
        AxisWishes wishes = wishes_for(x_axis, density_.gutter);
        wishes.limit = width_limit_;
        wishes.even_size = least_even_width;
        for (std::size_t i = 0; i < spec_.boxes.size(); ++i) {
            const int columns = spec_.boxes[i].area.columns.count();
            const int width = contents_.width(i, density_.measure * columns);
            wishes.demands.push_back({grid_.boxes[i][x_axis], width});
            if (columns == 1 && spec_.boxes[i].matrix.count[y_axis] == 0)
                wishes.even_size = std::max(wishes.even_size, std::min(width, most_even_width));
        }
        for (std::size_t layer = 0; layer < spec_.layers.size(); ++layer) {
            if (has_tab(layer)) {
                const int size = tab_size(layer)[x_axis] + tab_clearance;
                wishes.tabs.push_back({*grid_.bands[layer], size});
                wishes.demands.push_back({grid_.bands[layer]->columns, size});
            }
        }
        return wishes;
    }

    AxisWishes wishes_down() const {
        AxisWishes wishes = wishes_for(y_axis, row_gutter);
        std::vector<int> widths;
        for (const Block& box : grid_.boxes)
            widths.push_back(spacing_[x_axis].size(box.columns));
        for (std::size_t box = 0; const int height : contents_.heights(widths))
            wishes.demands.push_back({grid_.boxes[box++][y_axis], height});
        for (std::size_t layer = 0; layer < spec_.layers.size(); ++layer) {
            const auto& band = grid_.bands[layer];
            if (!band)
                continue;
            const int above = band->rows.first - (spec_.layers[layer].label.is_given() ? 2 : 1);
            if (above > 0 && !widened_[y_axis].contains(above))
                wishes.least_sizes[above] = has_tab(layer) ? gutter_above_tab : gutter_above_band;
            if (has_tab(layer))
                wishes.least_sizes[above + 1] = tab_size(layer)[y_axis];
        }
        return wishes;
    }

    /// Starts a scene with what surrounds the grid, and moves the grid to its place in it.
    Scene frame() {
        const int grid_width = spacing_[x_axis].starts.back();
        const int measure = std::max(grid_width, std::min(width_limit_, caption_measure));
        const Paragraph& title = ruler_.wrap(spec_.title, title_font, measure);
        int legend_columns = grid_.legend ? 0 : legend_entries_;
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
        } else if (grid_.legend && legend_entries_ > 0) {
            scene.legend = legend(spec_.legend->columns.count());
            scene.legend->move(rect_of(*grid_.legend).low);
            scene.legend->rect.high[x_axis] = rect_of(*grid_.legend).high[x_axis];
        }
        scene.size = {width + 2 * page_margin, bottom + page_margin};
        return scene;
    }

    void draw_bands(Scene& scene) const {
        for (std::size_t layer = 0; layer < spec_.layers.size(); ++layer) {
            if (!grid_.bands[layer])
                continue;
            Band& band = scene.bands.emplace_back(Band{
                layer, rect_of(*grid_.bands[layer]), band_look(spec_, spec_.layers[layer].style)});
            if (!has_tab(layer))
                continue;
            const Size size = tab_size(layer);
            const Point corner{band.rect.low[x_axis], band.rect.low[y_axis] - size[y_axis]};
            band.tab = Rect::at(corner, size);
            tab_text(layer).place(band.tab->moved(tab_padding), Align::left, band.look.ink,
                                  band.text);
        }
    }

    void draw_boxes(Scene& scene) const {
        std::vector<Rect> rects;
        for (const Block& box : grid_.boxes)
            rects.push_back(rect_of(box));
        scene.boxes = contents_.draw(rects);
    }

    Point end_point(int index, int toward) const {
        const Lane& lane = plan_.lanes.all[index];
        const Lane::End& end = lane.end(toward);
        const Spacing& along = spacing_[lane.along];
        // With no lane to turn into, it stops at the near side of the track that it ends in.
        const int position =
            end.next >= 0 ? along.lanes[end.next] : along.starts[end.track + (toward < 0 ? 1 : 0)];
        return oriented(lane.along, position, spacing_[other(lane.along)].lanes[index]);
    }

    /// An edge would seem to stop short of a box that has no frame.
    static void reach_contents(const EdgeEnd& end, Point& tip, Point before, const Scene& scene) {
        if (end.is_band)
            return;
        const Side side = Segment{tip, before}.heading();
        const Rect visible = scene.boxes[end.index].visible_rect();
        if (visible.overlaps({tip, tip}, other(axis_of(side))))
            tip[axis_of(side)] = visible.edge(side);
    }

    void draw_edges(Scene& scene) const {
        for (std::size_t i = 0; i < spec_.edges.size(); ++i) {
            const Edge& edge = spec_.edges[i];
            const Range lanes = plan_.lanes.of_edge[i];
            std::vector points{end_point(lanes.first, -plan_.lanes.all[lanes.first].direction)};
            for (int lane = lanes.first; lane <= lanes.last; ++lane)
                points.push_back(end_point(lane, plan_.lanes.all[lane].direction));
            reach_contents(edge.from, points.front(), points[1], scene);
            reach_contents(edge.to, points.back(), points[points.size() - 2], scene);
            scene.edges.push_back({std::move(points), edge_look(spec_, edge), edge.from.has_arrow,
                                   edge.to.has_arrow});
        }
    }

    /// Widens the track by which each cramped edge leaves its box. False if none may any more.
    bool widen_gutters(const std::vector<CrampedEdge>& cramped, const Scene& scene) {
        constexpr int most_widenings = 2;
        // Each round routes all the edges again, so large figures get few.
        const int most_rounds =
            std::clamp(100 / (static_cast<int>(scene.cell_edges.size()) + 1), 1, 6);
        bool has_widened = false;
        for (const auto& [index, sides, label] : cramped) {
            const Edge& edge = spec_.cell_edges[index];
            if (rounds_ >= most_rounds || ++widenings_[index] > most_widenings)
                continue;
            const Side side = edge.from.cells ? sides.leaves : sides.arrives;
            const Axis axis = axis_of(side);
            const Range box = grid_.block_of(edge.from.cells ? edge.from : edge.to)[axis];
            const int track = direction_of(side) > 0 ? box.last + 1 : box.first - 1;
            int& size = widened_[axis][track];
            size = std::max(
                {size, spacing_[axis].size(track) + lane_pitch, label[axis] + 2 * lane_pitch});
            has_widened = true;
        }
        rounds_ += has_widened ? 1 : 0;
        return has_widened;
    }

    /// Takes in the edges at cells that go round the outside. False if none does.
    bool widen_margins(const Scene& scene) {
        const Rect room = rect_of({{0, grid_.count(x_axis) - 1}, {0, grid_.count(y_axis) - 1}});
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
    const BoxContents& contents_;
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

Scene lay_out(const Spec& spec, const Plan& plan, std::size_t language, const FontSet& fonts) {
    Ruler ruler(fonts, spec, language);
    const BoxContents contents(spec, plan, ruler);

    const int limit = spec.width.value_or(INT_MAX);
    Scene best{.size = {INT_MAX, INT_MAX}};
    for (std::size_t i = 0; i < densities.size(); ++i) {
        const bool is_last = i + 1 == densities.size();
        // No density saves three quarters of the width, so then only the last is worth its time.
        if (i > 0 && !is_last && best.size[x_axis] / 4 > limit)
            continue;
        const int give_up_width = spec.cell_edges.empty() || is_last ? INT_MAX : limit;
        Scene scene = Composer(spec, plan, contents, ruler, densities[i]).run(give_up_width);
        if (scene.size[x_axis] < best.size[x_axis] && scene.size[x_axis] <= give_up_width)
            best = std::move(scene);
        if (best.size[x_axis] <= limit)
            break;
    }
    best.shown_width = std::min(best.size[x_axis], limit);
    best.font_family = spec.font;
    best.name = rich_text_of(spec.title.in(language)).text;
    best.description = rich_text_of(spec.description.in(language)).text;
    for (const Panel& box : best.boxes)
        add_new(best.warnings, box.warnings);
    return best;
}

Plan plan_figure(const Spec& spec, const FontSet& fonts) {
    Plan plan = make_plan(spec);
    if (!spec.cell_edges.empty())
        plan.end_sides = end_sides_in(lay_out(spec, plan, 0, fonts));
    return plan;
}

} // namespace figrender::spec
