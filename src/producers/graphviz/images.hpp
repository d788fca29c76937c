#pragma once

#include "producers/graphviz/messages.hpp"
#include "producers/producer.hpp"

namespace figrender::graphviz {

/// dot opens images itself, so it is given copies of what the task's reader has recorded.
struct CopiedImages {
    std::string graphs;                           ///< With the name of a copy for each path.
    std::map<std::string, std::string> data_uris; ///< By those names.
    std::map<std::string, Diagnostic> errors;     ///< Likewise, for a copy that dot cannot read.
    std::string graphs_without_images;
};

/// Throws InputError.
CopiedImages copy_images(const Task& task, const SourceLines& lines, const fs::path& folder);

/// Throws InputError if dot has printed that it was refused a file, or could not read a copy.
void check_files_were_read(std::string_view printed, const CopiedImages& images,
                           const SourceLines& lines);

} // namespace figrender::graphviz
