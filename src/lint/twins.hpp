#pragma once

#include "lint/subject.hpp"

namespace figrender::lint {

/// The files of one figure or fragment, one for each of `languages`; null where there is none.
using Twins = std::vector<const SourceFile*>;

/// Every set of files in which some name has a language. A file beside them that has none is the
/// first language's, as its output is.
std::vector<Twins> find_twins(const Subject& subject);

/// Whether one of a `Twins` is there, and is a file with its own labels and not a catalog.
inline bool is_written_twin(const SourceFile* file) {
    return file && file->document && !file->source.kind->has_all_languages;
}

} // namespace figrender::lint
