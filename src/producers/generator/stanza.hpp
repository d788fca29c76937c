#pragma once

#include "base/glob.hpp"
#include "project/sources.hpp"

#include <algorithm>

namespace figrender::generator {

/// The first whose `each` matches `path`. Null if there is none.
inline const GeneratorConfig* stanza_for_file(const Config& config, const std::string& path) {
    const auto found =
        std::ranges::find_if(config.generators, [&](const GeneratorConfig& generator) {
            return !generator.each.empty() && matches_glob(generator.each, path);
        });
    return found == config.generators.end() ? nullptr : &*found;
}

inline std::string id_of(const GeneratorConfig& generator) {
    return "generator:" + generator.name;
}

/// `source` must be one that `config` gives, or a catalog of one.
inline const GeneratorConfig& stanza_of(const Config& config, const Source& source) {
    const Source& root = source.root();
    if (!root.path.empty())
        return *stanza_for_file(config, root.path);
    return *std::ranges::find_if(config.generators, [&](const GeneratorConfig& generator) {
        return generator.line == root.stanza_line && generator.each.empty() &&
               id_of(generator) == root.id;
    });
}

} // namespace figrender::generator
