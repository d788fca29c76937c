#pragma once

#include "producers/graphviz/messages.hpp"
#include "producers/graphviz/reading/dot.hpp"
#include "producers/producer.hpp"

namespace figrender::graphviz {

/// The images of a graph. dot opens them itself, so it is given copies of what the reader recorded.
class Images {
public:
    Images(const Task& task, const SourceLines& lines, fs::path folder)
        : task_(task), lines_(lines), folder_(std::move(folder)) {}

    /// The graphs, with each image's path replaced by that of a copy in the folder. Throws
    /// InputError.
    std::string with_copies();

    /// For the name of a copy. Any other name comes back as it is.
    std::string data_uri_for(const std::string& name) const;

private:
    std::string copy(const ImageUse& image);

    const Task& task_;
    const SourceLines& lines_;
    fs::path folder_;
    std::map<std::string, std::string> data_uris_;
};

} // namespace figrender::graphviz
