#pragma once

#include <algorithm>
#include <string_view>
#include <vector>

namespace figrender {

/// Where each line of a text starts, for looking up many places in it. Lines count from 1.
class LineIndex {
public:
    explicit LineIndex(std::string_view text) {
        for (std::size_t end = 0; (end = text.find('\n', end)) != std::string_view::npos;)
            starts_.push_back(++end);
    }

    int line_at(std::size_t offset) const {
        return static_cast<int>(std::ranges::upper_bound(starts_, offset) - starts_.begin());
    }

    /// That of the first or last line, for one that is not there.
    std::size_t start_of(int line) const {
        return starts_[std::clamp(line, 1, static_cast<int>(starts_.size())) - 1];
    }

private:
    std::vector<std::size_t> starts_{0};
};

} // namespace figrender
