#include "producers/spec/reading/selection.hpp"

#include "base/strings.hpp"

#include <fmt/format.h>

namespace figrender::spec {
namespace {

/// Reads what stands for one axis.
class Selector {
public:
    Selector(Axis axis, int count, Position position)
        : noun_(axis == x_axis ? "column" : "row"), count_(count), position_(position) {}

    std::vector<Range> select(std::string_view written) const {
        const auto parts = split(written == "..." ? ":" : written, ':');
        if (parts.size() > 3 || written.empty())
            reject_syntax(written);
        if (parts.size() == 1) {
            const int only = index(written, count_ - 1);
            return {{only, only}};
        }
        const auto is_given = [&](std::size_t i) {
            return i < parts.size() && !trim(parts[i]).empty();
        };
        const int step = is_given(2) ? number(parts[2]) : 1;
        if (step == 0)
            reject(position_, "a slice cannot have a step of 0", "leave the step out");
        const bool ascends = step > 0;
        const int start = is_given(0) ? index(parts[0], count_ - 1) : ascends ? 0 : count_ - 1;
        const int stop = is_given(1) ? index(parts[1], count_) : ascends ? count_ : -1;
        const int length = ascends ? stop - start : start - stop;
        if (length <= 0)
            reject(position_, fmt::format("'{}' selects no {}", written, noun_),
                   fmt::format("a slice stops before its second number: {0}:{1} is {2} {0}", start,
                               start + 1, noun_));
        if (step == 1 || step == -1)
            return {ascends ? Range{start, stop - 1} : Range{stop + 1, start}};
        std::vector<Range> ranges;
        for (long moved = 0; std::abs(moved) < length; moved += step)
            ranges.push_back({static_cast<int>(start + moved), static_cast<int>(start + moved)});
        return ranges;
    }

private:
    [[noreturn]] void reject_syntax(std::string_view written) const {
        reject(position_, fmt::format("'{}' is not an index or a slice", written),
               R"(write as in NumPy, with ASCII punctuation: "1, 2", "0, 2:5" or ":, ::2")");
    }

    int number(std::string_view written) const {
        const auto value = parse_integer(trim(written));
        if (!value)
            reject_syntax(trim(written));
        return *value;
    }

    /// NumPy would cut a slice short in silence, which would hide a slip.
    int index(std::string_view written, int most) const {
        const int value = number(written);
        if (value < -count_ || value > most)
            reject(position_,
                   fmt::format("{} {} is out of range: the grid has {}", noun_, value,
                               count_of(static_cast<std::size_t>(count_), noun_)),
                   fmt::format("{}s count from 0 to {}, and the row comes first, as in \"0, 2\"",
                               noun_, count_ - 1));
        return value < 0 ? value + count_ : value;
    }

    std::string_view noun_;
    int count_;
    Position position_;
};

} // namespace

std::vector<Area> select_cells(std::string_view indices, Size count, Position position) {
    const auto parts = split(trim(indices, "[] "), ',');
    if (parts.size() > 2)
        reject(position, fmt::format("'{}' has more than two indices", indices),
               R"(write "row, column"; for several places, write a list: ["0, 0", "1, 1"])");
    const auto rows = Selector(y_axis, count[y_axis], position).select(trim(parts[0]));
    const auto columns =
        Selector(x_axis, count[x_axis], position).select(parts.size() > 1 ? trim(parts[1]) : ":");
    std::vector<Area> areas;
    for (const Range& down : rows)
        for (const Range& across : columns)
            areas.push_back({across, down});
    return areas;
}

Range select_span(std::string_view slice, Axis axis, int count, Position position) {
    const auto ranges = Selector(axis, count, position).select(trim(slice, "[] "));
    if (ranges.size() > 1)
        reject(position, "a brace cannot skip cells", "leave the step out");
    return ranges.front();
}

} // namespace figrender::spec
