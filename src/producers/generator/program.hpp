#pragma once

#include "base/file.hpp"
#include "project/config.hpp"

namespace figrender::generator {

/// Runs a generator for one language and returns what it wrote, as UTF-8. Throws InputError.
std::string run_program(const GeneratorConfig& generator, const std::string& language,
                        const fs::path& root);

} // namespace figrender::generator
