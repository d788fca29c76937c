#pragma once

#include "producers/spec/reading/spec.hpp"

namespace figrender::spec {

/// A warning for each id that looks like a slip in a span, which would make a second box.
Diagnostics suspect_ids(const Spec& spec);

} // namespace figrender::spec
