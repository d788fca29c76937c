#pragma once

#include "base/result.hpp"
#include "project/catalogs.hpp"

namespace figrender {

/// The labels of a generator are in what it writes. This runs each at most once, when first asked.
class GeneratedTexts {
public:
    explicit GeneratedTexts(const Project& project) : project_(project) {}

    /// `source` with `written`, if it runs a program. Throws InputError.
    Source with_text(const Source& source);

    /// `selected`, with a family for each figure in the place of a source that draws several. `all`
    /// has their catalogs.
    Result<Families> one_for_each_figure(const Families& selected, const Families& all,
                                         const std::string& language);

private:
    const std::vector<Source>& figures_of(const Source& source);

    const Project& project_;
    std::map<std::string, Result<std::vector<Source>>> runs_; ///< By source.
};

} // namespace figrender
