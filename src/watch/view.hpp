#pragma once

#include "lock/survey.hpp"

#include <set>

namespace figrender::watch {

using Failures = std::map<std::string, Diagnostics>; ///< By source.

/// What the page's list of messages needs to know beyond the files.
struct TranslationView {
    Source source;
    Diagnostics failure;                  ///< Of its last build.
    std::set<EntryKey> entries_of_others; ///< Those of its own that other figures use too.
};

/// What the preview page shows at one moment.
struct View {
    std::string json;
    std::optional<Project> project;
    std::set<std::string> outputs; ///< The only files that may be served.
    std::set<std::string> copies;  ///< Those of them that do not say who wrote them.
    std::map<std::string, TranslationView> translations; ///< By source.
};

/// What the page shows beyond the survey.
struct Activity {
    std::set<std::string> building;
    Diagnostics problems; ///< With the project as a whole.
    std::string latest;   ///< The figure whose own source was last saved.
    unsigned saves = 0;   ///< Counts changes of `latest`, even to the same name.
};

View make_view(const Project& project, const Survey& survey, const Activity& activity,
               const Failures& failures);

} // namespace figrender::watch
