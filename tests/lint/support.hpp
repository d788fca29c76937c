#pragma once

#include "base/strings.hpp"
#include "lint/lint.hpp"
#include "support/catch.hpp"
#include "support/sandbox.hpp"

namespace figrender::test {

using Strings = std::vector<std::string>;

inline const Strings no_findings;

/// The findings on a project of these files: those of one rule, or all.
inline Diagnostics lint_files(Files files, const std::string& rule = {}) {
    files.emplace("figrender.toml", "");
    files.emplace("figures/.keep", "");
    Diagnostics findings = lint::check_project(Sandbox(files).open()).findings;
    std::erase_if(findings,
                  [&](const Diagnostic& each) { return !rule.empty() && each.rule != rule; });
    return findings;
}

/// `name:line rule` for each finding.
inline Strings places_of(const Diagnostics& findings) {
    Strings places;
    for (const Diagnostic& finding : findings)
        places.push_back(
            to_string(Location{fs::path(finding.location.path).filename(), finding.location.line}) +
            ' ' + finding.rule);
    return places;
}

inline std::string uml(const std::string& body) {
    return "@startuml\n" + body + "\n@enduml\n";
}

} // namespace figrender::test
