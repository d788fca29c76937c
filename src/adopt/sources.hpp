#pragma once

// What a site's existing sources tell about the settings that they need.

#include "producers/reader.hpp"

namespace figrender {

/// Those of `files` that can only be the source of a figure.
std::vector<std::string> sure_sources(SourceKinds kinds, std::vector<std::string> files);

/// `figures` if it exists, else the folder that holds all the sure sources among `files`,
/// provided that it has no pages and `output` stays out of it.
std::string infer_sources_folder(const FileTree& tree, SourceKinds kinds,
                                 const std::vector<std::string>& files, const std::string& output);

struct SourceNeeds : ConfigNeeds {
    std::size_t sources = 0;             ///< With those of `opt_ins`.
    std::set<const SourceKind*> opt_ins; ///< That have files here, but are not switched on.
    std::vector<std::string> scripts;    ///< That no generator runs.
};

SourceNeeds find_source_needs(const Project& project);

} // namespace figrender
