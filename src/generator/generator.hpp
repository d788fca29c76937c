#pragma once

#include "project/inputs.hpp"

namespace figrender::generator {

/// Reads the files that a generator declares or names in its command. Doing so before it runs
/// means that one which changes meanwhile leaves the figure stale. Returns warnings.
Diagnostics read_inputs(const GeneratorConfig& generator, InputReader& reader);

/// Runs a generator for one language and returns what it wrote, as UTF-8. Throws InputError.
std::string run_for(const GeneratorConfig& generator, const std::string& language,
                    const Project& project);

} // namespace figrender::generator
