#pragma once

#include "lock/survey.hpp"
#include "project/outputs.hpp"
#include "review/revision.hpp"

namespace figrender::review {

/// One output, at a revision and in the working tree. At least one side exists.
struct Versions {
    std::string path;
    std::string source;   ///< Empty if no source claims it now.
    std::string language; ///< To shape text in, for an SVG that does not say.
    std::optional<std::string> before;
    std::optional<std::string> after;
    Outputs twins; ///< The same picture in the other languages.
};

/// The figures whose bytes differ, line ends aside, sorted by path. They are what today's sources
/// claim, and what figrender or PlantUML had written at `revision` and is now gone.
std::vector<Versions> find_differing(const Project& project, const Survey& survey,
                                     const Revision& revision);

} // namespace figrender::review
