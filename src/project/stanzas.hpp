#pragma once

// The tables of figrender.toml that may be repeated. Read them last, since they depend on the other
// keys.

#include "project/config.hpp"
#include "project/setting.hpp"

namespace figrender {

void read_folders(const Setting& list, Config& config);
void read_generators(const Setting& list, Config& config);

} // namespace figrender
