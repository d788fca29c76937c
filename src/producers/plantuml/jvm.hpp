#pragma once

#include "base/process.hpp"
#include "tools/folders.hpp"

namespace figrender::plantuml {

/// How to start a worker for the jar and JDK of this machine.
///
/// Two files are prepared for each jar, JDK and bridge: the patched classes, and a class-data
/// archive that shortens the JVM's start. A package brings those of its own jar, and any others are
/// kept in the user's cache. Either may be deleted or damaged at any time, and neither changes a
/// byte of output.
class Jvm {
public:
    /// Patches the jar unless that has been done. Throws SetupError if the jar cannot be driven.
    explicit Jvm(const fs::path& jar);

    Command worker_command() const;
    Command command_without_archive() const { return worker_with("-Xshare:auto"); }

    /// Making the archive takes seconds, which a machine that runs once (CI) would never get back.
    /// So it is made on the second use.
    bool wants_archive() const;

    /// A worker that writes the archive as it exits; then call `keep_archive`.
    Command archiving_command() const;
    void keep_archive(bool written) const;

    /// For one that a worker could not start with. A package's stays, since nothing is written
    /// there.
    void discard_archive() const;
    bool has_archive() const;

    const fs::path& jar() const { return jar_; }

    [[noreturn]] void reject_jar(const std::string& reason) const;

private:
    Command worker_with(const std::string& archive_option) const;
    fs::path folder() const;
    std::string archive() const;
    std::string new_archive() const;
    void patch_once() const;

    fs::path jar_;
    fs::path java_;
    std::optional<tools::CacheFolder> cache_; ///< None while the package's files serve.
    bool used_before_ = false;
};

/// Starts the worker that only typesets formulas. Throws SetupError.
Command formula_worker_command();

} // namespace figrender::plantuml
