#pragma once

#include "project/source_kind.hpp"

namespace figrender {

/// A warning, with what to do, if `path` is some tool's figure that no source kind reads.
std::optional<Diagnostic> unread_file_warning(const Config& config, const SourceKind* kind,
                                              const std::string& path);

/// Whether its extension is that of a program in a scripting language.
bool is_script(const std::string& path);

/// A `[[generator]]` stanza that would run a file for which `is_script` holds.
std::string generator_stanza(const Config& config, const std::string& script);

} // namespace figrender
