#include "project/sources.hpp"

namespace figrender::spec {

SourceKind kind() {
    return {.extensions = {".fig.yaml", ".fig.yml", ".fig.json"},
            .has_all_languages = true,
            .takes_catalogs = true};
}

} // namespace figrender::spec
