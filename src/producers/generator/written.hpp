#pragma once

#include "base/diagnostic.hpp"
#include "base/strings.hpp"

namespace figrender::generator {

/// Whether a generator wrote a spec, and not SVG. Throws InputError, with no path, if it is
/// neither.
inline bool is_spec(std::string_view written) {
    if (!trim(written).starts_with('{') && !trim(written).starts_with('<'))
        throw InputError({.line = 1}, "this is neither SVG nor a JSON spec",
                         "print messages to standard error");
    return trim(written).starts_with('{');
}

} // namespace figrender::generator
