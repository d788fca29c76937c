#include "review/report.hpp"

#include "base/strings.hpp"

#include <fmt/format.h>

namespace figrender::review {

std::string tally(const Report& report) {
    const std::size_t total = report.changes.size();
    if (total == 0)
        return "No figure differs";
    std::map<Change::Kind, std::size_t> counts;
    for (const Change& change : report.changes)
        ++counts[change.kind];
    std::vector<std::string> parts;
    parts.reserve(counts.size());
    for (const auto& [kind, count] : counts)
        parts.push_back(fmt::format(
            "{} {}", count, kind == Change::Kind::same_picture ? "in bytes only" : name_of(kind)));
    return fmt::format("{} {}: {}", count_of(total, "figure"), total == 1 ? "differs" : "differ",
                       join(parts, ", "));
}

std::string stale_notice(const Report& report) {
    if (report.stale_sources.empty())
        return {};
    return fmt::format("{} {} stale or failed to build, so this report lacks the latest edits to:",
                       count_of(report.stale_sources.size(), "source"),
                       report.stale_sources.size() == 1 ? "is" : "are");
}

} // namespace figrender::review
