#pragma once

#include "producers/spec/reading/spec.hpp"

namespace figrender::spec {

/// Needs no fonts. Throws InputError at the first mistake, whatever the bytes.
Spec parse(const Request& request);

/// A warning for each id that looks like a slip in a span, which would make a second box.
Diagnostics suspect_ids(const Spec& spec);

/// A warning if a text has a formula, but the figure has no `markup`.
Diagnostics formulas_without_markup(const Spec& spec);

} // namespace figrender::spec
