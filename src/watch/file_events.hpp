#pragma once

#include <chrono>
#include <filesystem>
#include <memory>
#include <set>

namespace figrender::watch {

using Paths = std::set<std::filesystem::path>;

/// The adapter for libuv. Events are hints that it is worth looking again: some are lost, and
/// hashes decide what has changed.
class FileEvents {
public:
    FileEvents();
    ~FileEvents();

    /// Watches these folders (not their subfolders) instead of the earlier ones. Every watch is
    /// made anew, because one on a folder that was removed and made again is dead.
    void watch(const Paths& folders);

    /// The paths that events named, as soon as there are any; none after `limit`.
    Paths wait(std::chrono::milliseconds limit);

private:
    struct Loop;
    std::unique_ptr<Loop> loop_;
};

} // namespace figrender::watch
