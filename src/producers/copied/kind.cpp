// SVG that `copy` names: tracked like any source, and otherwise left as it is.

#include "project/sources.hpp"

namespace figrender::copied {

SourceKind kind() {
    return {.extensions = {".svg"},
            .is_verbatim = true,
            .takes = is_copied,
            .settings = [](const Config&, const Source&) {
                return Settings{{"copy", "true"}};
            }};
}

} // namespace figrender::copied
