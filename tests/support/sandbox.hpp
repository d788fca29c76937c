#pragma once

#include "base/diagnostic.hpp"
#include "base/file.hpp"
#include "base/process.hpp"
#include "producers/kinds.hpp"
#include "project/project.hpp"

#include <map>

namespace figrender::test {

using Files = std::map<std::string, std::string>;

/// A temporary project, and the real binary to run on it.
class Sandbox {
public:
    explicit Sandbox(const Files& files = {}, const std::string& folder_name = "project");

    const fs::path& root() const { return root_; }

    Project open() const { return open_project(FileTree(root_), source_kinds()); }

    /// A folder beside the project, for what must not be in it.
    const fs::path& outside() const { return folder_.path(); }

    void write(const std::string& path, std::string_view bytes) const;
    void remove(const std::string& path) const;

    /// Makes `path` a symbolic link to `target`, or points it there.
    void link(const std::string& path, const std::string& target) const;

    bool has(const std::string& path) const;

    /// Throws if there is no such file.
    std::string read(const std::string& path) const;

    /// Every file below `folder`, by its path below it.
    Files files(const std::string& folder = ".") const;

    /// `overrides` change the environment; an empty value unsets a variable.
    Command command(std::vector<std::string> arguments, const Environment& overrides = {}) const;
    RunResult figrender(std::vector<std::string> arguments = {},
                        const Environment& overrides = {}) const;

    /// Runs figrender, and throws what it printed unless it succeeds.
    RunResult build(std::vector<std::string> arguments = {},
                    const Environment& overrides = {}) const;

    /// Runs git in the project, and throws unless it succeeds.
    std::string git(std::vector<std::string> arguments) const;

private:
    TemporaryFolder folder_;
    fs::path root_;
};

/// Edits a file of the project. Throws if it does not have `from`.
void replace_in(const Sandbox& box, const std::string& path, const std::string& from,
                const std::string& to);

/// The files below `folder`, relative to it and sorted.
inline std::vector<std::string> list_files(const fs::path& folder) {
    return FileTree(resolve_links(folder)).list(".");
}

/// The root of this repository.
fs::path source_folder();

/// How many of its `wanted` seeds a slow property test tries: fewer under a sanitizer.
unsigned seed_count(unsigned wanted);

/// `name` in the folder of third-party inputs: $FIGRENDER_TEST_DATA, else `shared` beside this
/// repository. If it is absent, says so in the way that makes CTest count the test as skipped.
std::optional<fs::path> external_data(const std::string& name);

/// The diagnostic that `action` throws. Throws if it does not.
Diagnostic error_from(const std::function<void()>& action);

/// Polls until `condition` holds. The limit only keeps a failing test from hanging.
bool eventually(const std::function<bool()>& condition);

} // namespace figrender::test
