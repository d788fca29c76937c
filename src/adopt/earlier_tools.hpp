#pragma once

// How a site's figures were made before it had figrender.

#include "project/project.hpp"

namespace figrender {

struct EarlierTools {
    /// Scripts that run PlantUML, such as a render.sh. figrender replaces them.
    std::vector<std::string> scripts;

    /// By tool: each version that a script or a figure names, with the first file that does.
    std::map<std::string, std::map<std::string, std::string>> versions;
};

/// `files` are those of the project, by their paths from its root.
EarlierTools find_earlier_tools(const Project& project, const std::vector<std::string>& files);

} // namespace figrender
