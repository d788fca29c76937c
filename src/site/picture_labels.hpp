#pragma once

#include "project/project.hpp"

namespace figrender {

/// The labels of the SVG at `path`, with their white space collapsed. None if it cannot be read.
std::vector<std::string> read_labels(const Project& project, const std::string& path);

} // namespace figrender
