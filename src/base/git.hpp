#pragma once

// The files that git holds. Everything here throws SetupError.

#include "base/file_tree.hpp"

namespace figrender::git {

/// The top folder of the repository that `folder` is in.
fs::path top_of(const fs::path& folder);

/// The id of the commit that `name` means in the repository at `top`; nothing if there is none.
std::optional<std::string> find_commit(const fs::path& top, const std::string& name);

/// What a fresh clone of the repository at `top` would hold if the index were committed now, or at
/// `commit`. That includes the submodules that are checked out, and files as git's filters write
/// them, for LFS say. Nothing else on the disk is seen.
FileTree staged_files(const fs::path& top);
FileTree committed_files(const fs::path& top, const std::string& commit);

/// `folder` as it was at a revision of the repository that it is in.
FileTree files_at(const fs::path& folder, const std::string& revision);

} // namespace figrender::git
