#pragma once

#include "lock/record.hpp"
#include "project/outputs.hpp"
#include "project/sources.hpp"

namespace figrender {

/// Why a figure is not fresh.
struct Staleness {
    std::string kind; ///< A stable word for programs, such as `input-changed`.
    std::string reason;
    bool needs_overwrite = false;
};

/// `source` itself, or one for each figure that it drew if it draws several.
std::vector<Source> recorded_figures(const Source& source, const Record& record);

/// The outputs in a record that the source would still write under today's names.
Outputs recorded_outputs(const Config& config, const Source& source, const Record& record);

/// The one test of freshness, for `build`, `check` and `watch`. Nothing means fresh.
std::optional<Staleness> why_stale(const Project& project, const Source& source,
                                   const Record& record, InputStates& states);

/// A record names an entry of a catalog by its key, since lines move. This finds the lines.
void locate_warnings(Record& record, InputStates& states);

/// All that a record says of the configuration. A setting that is empty is left out.
Settings settings_for(const Config& config, const Source& source);

} // namespace figrender
