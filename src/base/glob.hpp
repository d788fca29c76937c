#pragma once

#include <string>
#include <string_view>

namespace figrender {

/// Shell-style matching of `/`-separated paths, in which `**` spans any number of folders.
bool matches_glob(std::string_view pattern, std::string_view path);

/// Whether `pattern` could match something below `folder`.
bool glob_reaches_into(std::string_view pattern, std::string_view folder);

/// The folder before its first wildcard; "." if there is none.
std::string fixed_folder_of(std::string_view pattern);

} // namespace figrender
