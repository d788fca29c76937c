#include "producers/spec/routing/grid.hpp"

namespace figrender::spec {
namespace {

/// Appends cells with gutters between them, notes the track of each, and returns all that it added.
Range append_cells(std::vector<Track>& tracks, int count, bool in_band, std::vector<int>& cells) {
    const int first = static_cast<int>(tracks.size());
    if (in_band)
        tracks.insert(tracks.end(), {Track::border, Track::padding});
    for (int i = 0; i < count; ++i) {
        if (i > 0)
            tracks.push_back(Track::gutter);
        cells.push_back(static_cast<int>(tracks.size()));
        tracks.push_back(Track::cell);
    }
    if (in_band)
        tracks.insert(tracks.end(), {Track::padding, Track::border});
    return {first, static_cast<int>(tracks.size()) - 1};
}

} // namespace

Grid make_grid(const Spec& spec) {
    Grid grid{.tracks = {{{Track::margin}, {Track::margin}}}};
    auto& [across, down] = grid.tracks;
    std::vector<int> columns;
    std::vector<int> rows;
    const bool has_bands = std::ranges::any_of(spec.layers, &Layer::is_band);
    const Range width = append_cells(across, spec.columns, has_bands, columns);
    for (const Layer& layer : spec.layers) {
        if (!rows.empty())
            down.push_back(Track::gutter);
        if (layer.label.is_given())
            down.push_back(Track::tab);
        const Range height = append_cells(down, layer.rows.count(), layer.is_band(), rows);
        grid.bands.push_back(layer.is_band() ? std::optional(Block{width, height}) : std::nullopt);
    }
    across.push_back(Track::margin);
    down.push_back(Track::margin);

    const auto block_of = [&](const Area& area) {
        return Block{{columns[area.columns.first], columns[area.columns.last]},
                     {rows[area.rows.first], rows[area.rows.last]}};
    };
    for (const Box& box : spec.boxes)
        grid.boxes.push_back(block_of(box.area));
    if (spec.legend)
        grid.legend = block_of(*spec.legend);
    return grid;
}

} // namespace figrender::spec
