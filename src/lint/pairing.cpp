#include "lint/pairing.hpp"

#include <algorithm>

namespace figrender::lint {

Pairing pair_in_order(std::size_t originals, std::size_t translations, const Likeness& likeness) {
    constexpr std::size_t slack = 64;
    const auto first = [&](std::size_t i) {
        return i - std::min(i, slack + originals - std::min(originals, translations));
    };
    const auto end = [&](std::size_t i) {
        return std::min(translations, i + slack + translations - std::min(originals, translations));
    };
    // The score of what lies at and after (i, j).
    std::vector<std::vector<double>> scores(originals);
    const auto score = [&](std::size_t i, std::size_t j) {
        return i < originals && j >= first(i) && j < end(i) ? scores[i][j - first(i)] : 0;
    };
    for (std::size_t i = originals; i-- > 0;) {
        scores[i].resize(end(i) - first(i));
        for (std::size_t j = end(i); j-- > first(i);)
            scores[i][j - first(i)] =
                std::max({likeness(i, j) + score(i + 1, j + 1), score(i + 1, j), score(i, j + 1)});
    }

    Pairing pairing;
    pairing.of_original.assign(originals, std::nullopt);
    pairing.of_translation.assign(translations, std::nullopt);
    for (std::size_t i = 0, j = 0; i < originals && j < translations;) {
        const double gain = likeness(i, j);
        if (gain > 0 && score(i, j) == gain + score(i + 1, j + 1)) {
            pairing.of_original[i] = j;
            pairing.of_translation[j++] = i++;
        } else if (score(i, j) == score(i + 1, j)) {
            ++i;
        } else {
            ++j;
        }
    }
    return pairing;
}

} // namespace figrender::lint
