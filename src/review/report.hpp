#pragma once

#include "review/change.hpp"

namespace figrender::review {

struct Report {
    std::string revision; ///< As the user wrote it.
    std::string commit;
    std::vector<Change> changes;
    std::vector<std::string> stale_sources; ///< Not built since an edit, or failing to build.
    std::vector<std::string> toolchain_changes;
};

/// Both forms carry this comment, which shows that a file is ours to replace.
inline constexpr std::string_view report_marker = "<!-- written by figrender diff -->";

/// "3 figures differ: 2 changed, 1 added"
std::string tally(const Report& report);

/// What the names of the stale sources follow. Empty if there are none.
std::string stale_notice(const Report& report);

/// A sign that a figure's languages have not changed together.
struct Drift {
    std::string warning; ///< "its labels changed, but those in zh did not"
    std::string label;   ///< The user's words that it is about, if any.

    std::string text() const { return label.empty() ? warning : warning + ": " + label; }
};

std::vector<Drift> drift_of(const Report& report, const Change& change);

/// One page that holds its pictures, loads nothing and has no script.
std::string to_html(const Report& report);

/// Short enough for a comment on a pull request.
std::string to_markdown(const Report& report);

} // namespace figrender::review
