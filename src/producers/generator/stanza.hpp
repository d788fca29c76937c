#pragma once

#include "project/sources.hpp"

#include <algorithm>

namespace figrender::generator {

/// `source` must be one that `config` declares.
inline const GeneratorConfig& stanza_of(const Config& config, const Source& source) {
    return *std::ranges::find_if(config.generators, [&](const GeneratorConfig& generator) {
        return generator.name == source.name && generator.line == source.stanza_line;
    });
}

} // namespace figrender::generator
