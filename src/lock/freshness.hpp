#pragma once

#include "lock/record.hpp"
#include "project/sources.hpp"

namespace figrender {

/// Why a figure is not fresh.
struct Staleness {
    std::string kind; ///< A stable word for programs, such as `input-changed`.
    std::string reason;
    bool needs_overwrite = false;
};

/// The settings that can change a source's outputs.
Settings settings_for(const Config& config, const Source& source);

/// Those of `paths` that the source would write under today's names, for any number of pages.
std::vector<std::string> current_outputs(const Config& config, const Source& source,
                                         const Hashes& paths);

/// The one test of freshness, for `build`, `check` and `watch`. Nothing means fresh.
std::optional<Staleness> why_stale(const Project& project, const Source& source,
                                   const Record& record, InputStates& states);

} // namespace figrender
