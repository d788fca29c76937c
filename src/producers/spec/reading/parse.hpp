#pragma once

#include "producers/spec/reading/spec.hpp"

namespace figrender::spec {

/// Needs no fonts. Throws InputError at the first mistake, whatever the bytes.
Spec parse(const Request& request);

} // namespace figrender::spec
