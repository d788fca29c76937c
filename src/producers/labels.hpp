#pragma once

#include "catalog/catalog.hpp"
#include "project/sources.hpp"

namespace figrender {

/// The file that `source` draws, with the labels that a catalog for `language` would translate.
/// Needs no tool. Throws InputError.
catalog::Original read_original(const Project& project, const Source& source,
                                const std::string& language);

/// The same for a text that is at hand.
catalog::Labels labels_in(const std::string& text, const Project& project, const Source& source,
                          const std::string& language);

/// Adds the words that `source` draws from elsewhere, which only a catalog can translate.
void append_added_words(catalog::Labels& labels, const std::string& text, const Source& source,
                        const std::string& language);

} // namespace figrender
