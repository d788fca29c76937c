#pragma once

#include "base/diagnostic.hpp"
#include "base/file_system.hpp"

#include <nlohmann/json.hpp>

namespace figrender::watch {

using Json = nlohmann::json;

/// As the page shows them. Notes are left out.
Json messages_of(const fs::path& root, const Diagnostics& diagnostics);

/// Bytes that are not UTF-8 are replaced.
std::string to_text(const Json& json);

} // namespace figrender::watch
