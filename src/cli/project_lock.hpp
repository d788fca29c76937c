#pragma once

#include "cli/reporter.hpp"

namespace figrender {

/// Takes the project's lock, saying so if that means waiting for another run.
inline FolderLock lock_project(const Project& project, FolderLock::Mode mode, Reporter& reporter) {
    return {
        project.root(), mode, [&] {
            reporter.report({Severity::note, {}, "waiting for another figrender in this project"});
        }};
}

} // namespace figrender
