#pragma once

// A translation may change a figure's words and nothing else. All of this throws InputError, at the
// entry that is to blame.

#include "catalog/translator.hpp"
#include "producers/producer.hpp"
#include "producers/reader.hpp"

namespace figrender {

/// As Translator::splice, provided that the result still has `structure`. `hint` says how
/// to mend a translation that would change it.
std::string splice_keeping_structure(const Task& task, const catalog::Original& original,
                                     const catalog::Messages& messages, const Structure& structure,
                                     const std::string& hint);

/// The source's file in the language that is being drawn, with that check.
std::string translated_source(const Task& task);

} // namespace figrender
