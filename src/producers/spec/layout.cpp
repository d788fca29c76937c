#include "producers/spec/layout.hpp"

#include "producers/spec/labels.hpp"
#include "producers/spec/panels.hpp"
#include "producers/spec/theme.hpp"

#include <climits>

namespace figrender::spec {
namespace {

constexpr int page_margin = 14;
constexpr int band_padding = 16;
constexpr Size tab_padding{12, 3};
constexpr int tab_clearance = 12;
constexpr int caption_gap = 14; // Below the title, and above a legend at the foot.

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
    Composer(const Spec& spec, const Plan& plan, const std::vector<BoxContent>& contents,
             Ruler& ruler, Density density)
        : spec_(spec), plan_(plan), grid_(plan.grid), contents_(contents), ruler_(ruler),
          density_(density), legend_(spec, ruler, density.measure),
          width_limit_(spec.width.value_or(INT_MAX / 2) - 2 * page_margin) {}

    Scene run() {
        Labels labels(spec_, plan_, ruler_, density_.labels);
        const AxisWishes across = wishes_across();
        for (;;) {
            // Widths come first, since a box's height depends on where its text wraps.
            spacing_[x_axis] = space_axis(plan_, x_axis, across, labels.reservations());
            spacing_[y_axis] = space_axis(plan_, y_axis, wishes_down(), labels.reservations());
            Scene scene = frame();
            draw_bands(scene);
            draw_boxes(scene);
            draw_edges(scene);
            const Rect bounds{{page_margin / 2, spacing_[y_axis].starts.front() - page_margin / 2},
                              {scene.size[x_axis] - page_margin / 2,
                               spacing_[y_axis].starts.back() + page_margin / 2}};
            if (labels.place(scene, spacing_, bounds))
                return scene;
        }
    }

private:
    int extent(Axis axis, Range tracks) const {
        return spacing_[axis].starts[tracks.last + 1] - spacing_[axis].starts[tracks.first];
    }

    Rect rect_of(const Block& block) const {
        return Rect::at({spacing_[x_axis].starts[block[x_axis].first],
                         spacing_[y_axis].starts[block[y_axis].first]},
                        {extent(x_axis, block[x_axis]), extent(y_axis, block[y_axis])});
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

    AxisWishes wishes_for(Axis axis, int least_cell, int gutter) const {
        AxisWishes wishes;
        for (const Track track : grid_.tracks[axis])
            wishes.least_sizes.push_back(track == Track::cell      ? least_cell
                                         : track == Track::gutter  ? gutter
                                         : track == Track::padding ? band_padding
                                                                   : 0);
        if (grid_.legend)
            wishes.demands.push_back(
                {(*grid_.legend)[axis], legend_.size(spec_.legend->columns.count())[axis]});
        return wishes;
    }

    AxisWishes wishes_across() const {
        AxisWishes wishes = wishes_for(x_axis, 40, density_.gutter);
        wishes.limit = width_limit_;
        wishes.even_size = 84;
        for (std::size_t i = 0; i < contents_.size(); ++i) {
            const int columns = spec_.boxes[i].area.columns.count();
            const int width = contents_[i].width(density_.measure * columns);
            wishes.demands.push_back({grid_.boxes[i][x_axis], width});
            if (columns == 1 && spec_.boxes[i].cells.empty())
                wishes.even_size = std::max(wishes.even_size, std::min(width, 200));
        }
        for (std::size_t layer = 0; layer < spec_.layers.size(); ++layer) {
            if (has_tab(layer)) {
                const int size = tab_size(layer)[x_axis] + tab_clearance;
                wishes.tabs.push_back({*grid_.bands[layer], size});
                wishes.demands.push_back({(*grid_.bands[layer])[x_axis], size});
            }
        }
        return wishes;
    }

    int height_of(std::size_t box) const {
        return contents_[box].height(extent(x_axis, grid_.boxes[box][x_axis]));
    }

    AxisWishes wishes_down() const {
        AxisWishes wishes = wishes_for(y_axis, 24, 36);
        for (std::size_t box = 0; box < contents_.size(); ++box)
            wishes.demands.push_back({grid_.boxes[box][y_axis], height_of(box)});
        for (std::size_t layer = 0; layer < spec_.layers.size(); ++layer) {
            const auto& band = grid_.bands[layer];
            if (!band)
                continue;
            // A border parts layers well enough by itself.
            const int above =
                (*band)[y_axis].first - (spec_.layers[layer].label.is_given() ? 2 : 1);
            if (above > 0)
                wishes.least_sizes[above] = has_tab(layer) ? 18 : 28;
            if (has_tab(layer))
                wishes.least_sizes[above + 1] = tab_size(layer)[y_axis];
        }
        return wishes;
    }

    /// Starts a scene with what surrounds the grid, and moves the grid to its place in it.
    Scene frame() {
        const int grid_width = spacing_[x_axis].starts.back();
        const int measure = std::max(grid_width, std::min(width_limit_, 480));
        const Paragraph& title = ruler_.wrap(spec_.title, title_font, measure);
        int legend_columns = grid_.legend ? 0 : legend_.entries();
        while (legend_columns > 1 && legend_.size(legend_columns)[x_axis] > measure)
            --legend_columns;
        const Size foot = legend_columns > 0 ? legend_.size(legend_columns) : Size{};
        const int width = std::max({grid_width, title.size[x_axis], foot[x_axis]});

        Scene scene;
        title.place(Rect::at({page_margin, page_margin}, {width, 0}), Align::centre, text_ink,
                    scene.title);
        spacing_[x_axis].shift(page_margin + (width - grid_width) / 2);
        spacing_[y_axis].shift(page_margin +
                               (title.lines.empty() ? 0 : title.size[y_axis] + caption_gap));
        int bottom = spacing_[y_axis].starts.back();
        if (legend_columns > 0) {
            scene.legend = legend_.draw(
                {page_margin + (width - foot[x_axis]) / 2, bottom + caption_gap}, legend_columns);
            bottom = scene.legend->rect.high[y_axis];
        } else if (grid_.legend && legend_.entries() > 0) {
            scene.legend = legend_.draw(rect_of(*grid_.legend).low, spec_.legend->columns.count());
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
            const Point start{corner[x_axis] + tab_padding[x_axis],
                              corner[y_axis] + tab_padding[y_axis]};
            tab_text(layer).place(Rect::at(start, {}), Align::left, band.look.ink, band.text);
        }
    }

    /// Bare titles are centred. Once any box has lines, all read from the top left, and the titles
    /// of a row are level.
    void draw_boxes(Scene& scene) const {
        const bool has_lines = std::any_of(spec_.boxes.begin(), spec_.boxes.end(),
                                           [](const Box& box) { return !box.lines.empty(); });
        const auto rows_of = [&](std::size_t box) {
            return std::pair(spec_.boxes[box].area.rows.first, spec_.boxes[box].area.rows.last);
        };
        std::map<std::pair<int, int>, int> tallest;
        for (std::size_t box = 0; box < contents_.size(); ++box)
            tallest[rows_of(box)] = std::max(tallest[rows_of(box)], height_of(box));
        for (std::size_t box = 0; box < contents_.size(); ++box) {
            const Rect rect = rect_of(grid_.boxes[box]);
            const bool is_level = has_lines || !spec_.boxes[box].cells.empty();
            const int height = is_level ? tallest[rows_of(box)] : height_of(box);
            scene.boxes.push_back(contents_[box].draw(rect, has_lines ? Align::left : Align::centre,
                                                      (rect.size(y_axis) - height) / 2));
        }
    }

    Point end_point(int index, int toward) const {
        const Lane& lane = plan_.lanes.all[index];
        const Lane::End& end = lane.end(toward);
        const Spacing& along = spacing_[lane.along];
        Point point{};
        point[other(lane.along)] = spacing_[other(lane.along)].lanes[index];
        point[lane.along] =
            end.next >= 0 ? along.lanes[end.next] : along.starts[end.track + (toward < 0)];
        return point;
    }

    void draw_edges(Scene& scene) const {
        for (std::size_t i = 0; i < spec_.edges.size(); ++i) {
            const Edge& edge = spec_.edges[i];
            const Range lanes = plan_.lanes.of_edge[i];
            std::vector points{end_point(lanes.first, -plan_.lanes.all[lanes.first].direction)};
            for (int lane = lanes.first; lane <= lanes.last; ++lane)
                points.push_back(end_point(lane, plan_.lanes.all[lane].direction));
            scene.edges.push_back({std::move(points), edge_look(spec_, edge), edge.from.has_arrow,
                                   edge.to.has_arrow});
        }
    }

    const Spec& spec_;
    const Plan& plan_;
    const Grid& grid_;
    const std::vector<BoxContent>& contents_;
    Ruler& ruler_;
    Density density_;
    LegendContent legend_;
    int width_limit_;
    std::array<Spacing, 2> spacing_;
};

} // namespace

Scene lay_out(const Spec& spec, const Plan& plan, std::size_t language, const FontSet& fonts) {
    Ruler ruler(fonts, spec, language);
    std::vector<BoxContent> contents;
    contents.reserve(spec.boxes.size());
    for (const Box& box : spec.boxes)
        contents.emplace_back(spec, box, ruler);

    const int limit = spec.width.value_or(INT_MAX);
    Scene best{.size = {INT_MAX, INT_MAX}};
    for (const Density& density : densities) {
        // No density saves three quarters of the width, so then only the last is worth its time.
        const bool is_between = &density != &densities.front() && &density != &densities.back();
        if (is_between && best.size[x_axis] / 4 > limit)
            continue;
        Scene scene = Composer(spec, plan, contents, ruler, density).run();
        if (scene.size[x_axis] < best.size[x_axis])
            best = std::move(scene);
        if (best.size[x_axis] <= limit)
            break;
    }
    best.shown_width = std::min(best.size[x_axis], limit);
    best.font_family = spec.font;
    best.name = spec.title.in(language).text;
    best.description = spec.description.in(language).text;
    return best;
}

} // namespace figrender::spec
