#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace figrender::review {

using Labels = std::vector<std::string>;

/// Each line of text in an SVG, hidden or not, in document order. Throws InputError.
Labels labels_of(std::string_view svg);

/// Those of `labels` that `others` lack. Repeats count; order does not, so a move is no change.
Labels labels_missing_from(const Labels& others, const Labels& labels);

} // namespace figrender::review
