#pragma once

#include "project/sources.hpp"

namespace figrender {

/// All that a record says of the configuration. A setting that is empty is left out.
Settings settings_for(const Config& config, const Source& source);

} // namespace figrender
