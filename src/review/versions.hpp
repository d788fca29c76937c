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
    Outputs twins;        ///< The same picture in the other languages.
    std::string old_path; ///< Where `before` was, if it has been renamed.
    bool is_from_catalog = false;
};

/// The figures whose bytes differ, line ends aside, sorted by path. They are what today's sources
/// claim, and what figrender or PlantUML had written at `revision` and is now gone or an orphan.
std::vector<Versions> find_differing(const Project& project, const Survey& survey,
                                     const Revision& revision);

/// "plantuml went from 1.2026.5 to 1.2026.8 for 12 sources", for each tool that did.
std::vector<std::string> toolchain_changes(const Survey& survey, const Revision& revision);

} // namespace figrender::review
