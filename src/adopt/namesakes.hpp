#pragma once

// Which source a picture that PlantUML drew has come from.

#include "adopt/shown.hpp"

namespace figrender {

struct Origins {
    /// The sources with its name and its labels; of several, the one beside it.
    std::vector<std::string> namesakes;

    /// If there is none: the one source that stock PlantUML would have given this name, as `a_001`
    /// for a further diagram of `a`, or as `@startuml` says.
    std::string renamed_from;
};

/// For each of `pictures`, which are among `shown`, that PlantUML drew. `files` are those of the
/// project.
std::map<std::string, Origins> find_origins(const Project& project, const Shown& shown,
                                            const std::vector<std::string>& pictures,
                                            const std::vector<std::string>& files);

} // namespace figrender
