// SVG that was drawn by hand or saved by another tool.

#include "project/sources.hpp"

namespace figrender::drawn {

SourceKind kind() {
    return {.extensions = {".svg"}, .takes_catalogs = true};
}

} // namespace figrender::drawn
