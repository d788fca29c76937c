#pragma once

#include <functional>
#include <optional>
#include <vector>

namespace figrender::lint {

/// For each item of two sequences, the index of its counterpart in the other.
struct Pairing {
    std::vector<std::optional<std::size_t>> of_original, of_translation;
};

/// How well two items serve as counterparts, by their indices. 0 if they cannot.
using Likeness = std::function<double(std::size_t original, std::size_t translation)>;

/// The best-scoring common subsequence, within a band around the diagonal so that the cost grows
/// with the drift and not with the square of the size.
Pairing pair_in_order(std::size_t originals, std::size_t translations, const Likeness& likeness);

} // namespace figrender::lint
