#include "project/sources.hpp"

namespace figrender::graphviz {

SourceKind kind() {
    return {.extensions = {".dot", ".gv"},
            .takes_catalogs = true,
            .marks_sources_folder = true,
            .opt_in_table = "graphviz",
            .takes = [](const Config& config, const std::string& path) {
                return config.graphviz.render && !is_read_by_generator(config, path);
            }};
}

} // namespace figrender::graphviz
