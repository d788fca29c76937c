#pragma once

#include "producers/graphviz/messages.hpp"
#include "producers/producer.hpp"

namespace figrender::graphviz {

/// dot opens images itself, so it is given copies of what the task's reader has recorded.
struct CopiedImages {
    std::string graphs;                           ///< With the name of a copy for each path.
    std::map<std::string, std::string> data_uris; ///< By those names.
};

/// Throws InputError.
CopiedImages copy_images(const Task& task, const SourceLines& lines, const fs::path& folder);

} // namespace figrender::graphviz
