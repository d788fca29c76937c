#include "lock/findings.hpp"

#include <fmt/format.h>

namespace figrender {

Diagnostic describe_stale(const Figure& figure) {
    return {.location = location_of(figure.source),
            .message =
                fmt::format("stale: {}; run `{}`", figure.stale->reason, command_to_mend(figure)),
            .rule = figure.stale->kind};
}

Diagnostic describe_orphan(const Orphan& orphan, Severity severity) {
    return {.severity = severity,
            .location = {orphan.path},
            .message = fmt::format("{} no longer makes this output; {}", orphan.source,
                                   orphan.edited
                                       ? "it may have been edited, so remove or rename it yourself"
                                       : "run `figrender build --prune`"),
            .rule = "orphan"};
}

} // namespace figrender
