#pragma once

#include "lint/subject.hpp"

namespace figrender::lint {

/// One rule that a `figrender-ignore` comment switches off.
struct Waiver {
    std::string rule; ///< Empty if the comment names none.
    int line = 0;     ///< That it applies to; 0 for the whole file.
    std::size_t offset = 0;

    /// A finding about a whole file has no line to put the comment on, so any line will do.
    bool covers(const Diagnostic& finding) const {
        return rule == finding.rule &&
               (line == 0 || finding.location.line == 0 || line == finding.location.line);
    }
};

/// A comment applies to its own line, or to the next that is not blank if it stands alone.
std::vector<Waiver> find_waivers(const Document& document);

} // namespace figrender::lint
