#pragma once

#include "catalog/translator.hpp"

namespace figrender {

/// A shared catalog is offered every source. This tells whether `translation` is of one whose own
/// picture serves all languages, and that has no words to translate. Throws InputError.
bool needs_no_translation(const Project& project, const Source& translation, InputReader& reader,
                          catalog::Shelf& shelf);

} // namespace figrender
