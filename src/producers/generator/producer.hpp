#pragma once

#include "producers/producer.hpp"

namespace figrender::generator {

/// Runs a generator's program for one language, and returns what it wrote.
using Runner = std::function<std::string(const GeneratorConfig&, const std::string& language,
                                         const fs::path& root)>;

std::unique_ptr<Producer> producer_with(Runner runner);

} // namespace figrender::generator
