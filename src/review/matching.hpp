#pragma once

#include <array>
#include <optional>
#include <string>
#include <vector>

namespace figrender::review {

/// For each item of one list, its index in the other.
using Partners = std::vector<std::optional<std::size_t>>;

/// Pairs off the items of two lists.
struct Matching {
    std::array<Partners, 2> partners;

    Matching(std::size_t first, std::size_t second) : partners{Partners(first), Partners(second)} {}

    /// False, and nothing changes, if either has a partner already.
    bool match(std::size_t first, std::size_t second);

    /// Pairs the free items that have equal keys: as many as it can in order, and then the rest.
    void match_equal(const std::vector<std::string>& first, const std::vector<std::string>& second);
};

} // namespace figrender::review
