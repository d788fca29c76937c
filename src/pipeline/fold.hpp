#pragma once

#include "pipeline/engine.hpp"
#include "pipeline/translate.hpp"

namespace figrender {

/// A twin, and the catalog that is proven to draw its very picture.
struct Fold {
    Source twin;
    std::string catalog_path;
    std::string catalog; ///< Empty, with a diagnostic, if the twin has to stay.
};

/// One for each twin of the family's file in `language`. Writes nothing.
std::vector<Result<Fold>> plan_folds(const Project& project, const Survey& survey,
                                     const Family& family, const std::string& language,
                                     Engine& engine);

} // namespace figrender
