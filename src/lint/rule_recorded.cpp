// The rules that need the picture. A build finds these, and its record keeps them.

#include "lint/rules.hpp"

#include <algorithm>

namespace figrender::lint {
namespace {

Diagnostics recorded_for(const Subject& subject, std::string_view rule) {
    Diagnostics findings;
    std::ranges::copy_if(subject.recorded_warnings, std::back_inserter(findings),
                         [&](const Diagnostic& warning) { return warning.rule == rule; });
    return findings;
}

} // namespace

Diagnostics check_does_not_fit(const Subject& subject) {
    return recorded_for(subject, "does-not-fit");
}

Diagnostics check_not_reached(const Subject& subject) {
    return recorded_for(subject, "not-reached");
}

} // namespace figrender::lint
