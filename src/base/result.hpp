#pragma once

#include "base/diagnostic.hpp"

namespace figrender {

/// What a step made, and all that it has to say. After an error, `value` holds as much as is known.
template <typename T>
struct Result {
    T value{};
    Diagnostics diagnostics;

    bool ok() const { return !has_errors(diagnostics); }
};

} // namespace figrender
