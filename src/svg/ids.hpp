#pragma once

#include "svg/tree.hpp"

#include <functional>

namespace figrender::svg {

using Targets = std::map<std::string, const Node*, std::less<>>;

/// The first element with each id, by the reference to it: `#id`.
Targets targets_in(const Node& root);

/// The `#id` of `url(#id)`, with or without quotes. Empty for any other value.
std::string_view reference_in(std::string_view value);

/// Replaces each reference in an element's attributes (`href`, `url(…)`) with what `rewrite` makes
/// of it. The `href` of a link is not a reference in this sense.
void rewrite_references(Node& element, const std::function<std::string(std::string_view)>& rewrite);

enum class OtherIds { keep, drop };

/// Names every element that something refers to after its content. Ids then do not depend on the
/// producer's counters or seeds, and cannot clash between figures inlined in one page.
void derive_ids(Node& root, OtherIds others);

} // namespace figrender::svg
