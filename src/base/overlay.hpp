#pragma once

#include "base/file_tree.hpp"

#include <map>

namespace figrender {

/// `files` as they would be with `additions`, by path. Nothing can be written through it.
FileTree with_files(const FileTree& files, const std::map<std::string, std::string>& additions);

} // namespace figrender
