#pragma once

// What a site's existing PlantUML files tell about the settings that they need.

#include "project/project.hpp"

#include <set>

namespace figrender {

/// `figures` if it exists, else the folder that holds all PlantUML and Graphviz among `files`,
/// provided that it has no pages and `output` stays out of it.
std::string infer_sources_folder(const FileTree& tree, const std::vector<std::string>& files,
                                 const std::string& output);

struct SourceNeeds {
    std::size_t sources = 0;
    std::size_t graphs = 0;           ///< Graphviz files that nothing reads yet.
    std::vector<std::string> scripts; ///< That no generator runs.
    bool has_gbk = false;             ///< Some file is not Unicode, and reads as GB 18030.

    /// Of the URL includes that are not mapped yet: the prefixes for which PlantUML has its own
    /// copy, with its name, and the folders of the others.
    std::map<std::string, std::string> known_remotes;
    std::set<std::string> unknown_remotes;
};

/// Throws SetupError if the sources folder is missing.
SourceNeeds find_source_needs(const Project& project);

} // namespace figrender
