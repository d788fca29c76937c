#pragma once

#include "producers/producer.hpp"

namespace figrender::generator {

/// Reads the files that a generator declares or names in its command. Doing so before it runs
/// means that one which changes meanwhile leaves the figure stale. Returns warnings.
Diagnostics read_inputs(const Task& task);

} // namespace figrender::generator
