#pragma once

#include "pipeline/engine.hpp"
#include "pipeline/translate.hpp"
#include "producers/include_graph.hpp"

namespace figrender {

/// A twin, and the catalog that is proven to draw its very picture.
struct Fold {
    Source twin;
    std::string catalog_path;
    std::string catalog; ///< Empty, with a diagnostic, if the twin has to stay.
};

/// Which figures are made from a file besides its own, by their sources and by their records.
class FileUsers {
public:
    FileUsers(const Project& project, const Survey& survey);

    /// Each by the path of its own file, which for a catalog is what that translates.
    std::set<std::string> of(const Source& source) const;

    /// False if a figure that is not built may include any file.
    bool are_all_known() const { return is_all_built_ || graph_.is_complete(); }

private:
    const Project& project_;
    IncludeGraph graph_;
    std::multimap<fs::path, std::string> recorded_;
    bool is_all_built_ = true;
};

/// One for each twin of the family's file in `language`. Writes nothing.
std::vector<Result<Fold>> plan_folds(const Project& project, const Survey& survey,
                                     const FileUsers& users, const Family& family,
                                     const std::string& language, Engine& engine);

} // namespace figrender
