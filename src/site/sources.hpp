#pragma once

// What a site's existing sources tell about the settings that they need.

#include "producers/reader.hpp"

namespace figrender {

/// `figures` if it exists, else the folder that holds all among `files` that a tool has to draw,
/// provided that it has no pages and `output` stays out of it.
std::string infer_sources_folder(const FileTree& tree, SourceKinds kinds,
                                 const std::vector<std::string>& files, const std::string& output);

struct SourceNeeds : ConfigNeeds {
    std::size_t sources = 0;
    std::size_t graphs = 0;           ///< Graphviz files that nothing reads yet.
    std::vector<std::string> scripts; ///< That no generator runs.
};

/// Throws SetupError if the sources folder is missing.
SourceNeeds find_source_needs(const Project& project);

} // namespace figrender
