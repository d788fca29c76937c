#pragma once

#include "catalog/catalog.hpp"

namespace figrender::catalog {

/// What a project has already translated into one language, by the text.
struct Suggestion {
    std::string translation;
    std::string path; ///< Where it was found.
};
using Memory = std::map<std::string, Suggestion>;

/// `old`, brought up to date with its sources. A translation whose label is gone moves to a new
/// label that is much like it, as fuzzy, or else stays as obsolete. Drawn identifiers get entries
/// only if `asks_for_names`.
Catalog merge(const Catalog& old, const std::vector<Original>& originals, const Memory& memory,
              bool asks_for_names = false);

/// The catalog that gives each of `original`'s labels the text of its counterpart in `twin`, which
/// has as many. The comments and other translations of `old` are kept.
Catalog pair_up(const Original& original, const Labels& twin, const Catalog& old);

/// The translated message that `text` is most like, if any is near enough to be an earlier wording.
const Message* nearest(const std::string& text, const std::vector<const Message*>& candidates);

} // namespace figrender::catalog
