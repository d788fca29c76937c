#pragma once

#include "svg/geometry.hpp"

#include <algorithm>
#include <cmath>

namespace figrender::fit {

/// Finds what lies near a place, without a look at everything else.
class Grid {
public:
    /// About `count` square cells over `area`. What lies outside belongs to the nearest.
    Grid(const svg::Rect& area, std::size_t count)
        : area_(area),
          cell_(std::max({std::sqrt(area.width * area.height / static_cast<double>(count)),
                          std::max(area.width, area.height) / static_cast<double>(count), 1e-9})),
          columns_(static_cast<std::size_t>(area.width / cell_) + 1),
          rows_(static_cast<std::size_t>(area.height / cell_) + 1), cells_(columns_ * rows_) {}

    double cell_size() const { return cell_; }

    void add(std::size_t id, const svg::Rect& bounds) {
        for_each_cell(bounds, [&](std::size_t cell) {
            if (cells_[cell].empty() || cells_[cell].back() != id)
                cells_[cell].push_back(id);
        });
    }

    /// Those that may hold a point, in the order that they were added.
    const std::vector<std::size_t>& at(svg::Point point) const {
        return cells_[index(point.y - area_.y, rows_) * columns_ +
                      index(point.x - area_.x, columns_)];
    }

    /// In order, each once. It has all that meet `bounds`, and some more.
    std::vector<std::size_t> near(const svg::Rect& bounds) const {
        std::vector<std::size_t> ids;
        for_each_cell(bounds, [&](std::size_t cell) {
            ids.insert(ids.end(), cells_[cell].begin(), cells_[cell].end());
        });
        std::ranges::sort(ids);
        ids.erase(std::unique(ids.begin(), ids.end()), ids.end());
        return ids;
    }

    /// The same in no order, and some more than once.
    template <typename Visit>
    void for_each_near(const svg::Rect& bounds, const Visit& visit) const {
        for_each_cell(bounds,
                      [&](std::size_t cell) { std::ranges::for_each(cells_[cell], visit); });
    }

private:
    std::size_t index(double offset, std::size_t count) const {
        return offset > 0 ? static_cast<std::size_t>(
                                std::min(offset / cell_, static_cast<double>(count - 1)))
                          : 0;
    }

    template <typename Visit>
    void for_each_cell(const svg::Rect& bounds, const Visit& visit) const {
        const std::size_t last_row = index(bounds.bottom() - area_.y, rows_);
        const std::size_t last_column = index(bounds.right() - area_.x, columns_);
        for (std::size_t row = index(bounds.y - area_.y, rows_); row <= last_row; ++row)
            for (std::size_t column = index(bounds.x - area_.x, columns_); column <= last_column;
                 ++column)
                visit(row * columns_ + column);
    }

    svg::Rect area_;
    double cell_;
    std::size_t columns_;
    std::size_t rows_;
    std::vector<std::vector<std::size_t>> cells_;
};

} // namespace figrender::fit
