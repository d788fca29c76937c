#include "review/revision.hpp"

#include "base/diagnostic.hpp"
#include "base/file.hpp"
#include "base/git.hpp"
#include "base/strings.hpp"

namespace figrender::review {
namespace {

std::string commit_named(const fs::path& top, const std::string& name,
                         const std::string& where = {}) {
    if (auto commit = git::find_commit(top, name))
        return *commit;
    throw SetupError({}, "git knows no commit " + quote_string(name) + where,
                     "name a branch, tag or commit; a shallow clone must fetch it first");
}

} // namespace

Revision::Revision(FileTree now, std::string name)
    : now_(std::move(now)), name_(std::move(name)), top_(git::top_of(now_.root())),
      commit_(commit_named(top_, name_)),
      then_(git::committed_files(top_, commit_).from(now_.root())) {}

std::vector<std::string> Revision::list(const std::string& folder) const {
    // A folder is entered once, by its own name if it has one, however many links lead to it.
    const auto enter = [&](const std::string& inner) {
        return !then_.is_link(fs::path(folder) / inner);
    };
    std::vector<std::string> paths = then_.list(folder, enter);
    if (const auto other = paths.empty() ? in_another_repository(folder) : std::nullopt)
        paths = other->list(".");
    for (std::string& path : paths)
        path = (fs::path(folder) / path).lexically_normal();
    return paths;
}

std::optional<std::string> Revision::read(const std::string& path) const {
    if (auto bytes = then_.read(path))
        return bytes;
    const auto other = in_another_repository(fs::path(path).parent_path());
    return other ? other->read(fs::path(path).filename()) : std::nullopt;
}

/// `folder` at the same revision of the repository that it is in, if that is not the project's own
/// or a submodule of it: a site is often a second clone, or a link to one.
std::optional<FileTree> Revision::in_another_repository(const fs::path& folder) const {
    const fs::path real = now_.resolve(folder);
    fs::path top = real;
    while (top != top.parent_path() && !now_.exists(top / ".git"))
        top = top.parent_path();
    const bool was_in_ours = is_within(top, top_) && !then_.entries(top).empty();
    if (was_in_ours || top == top_ || top == top.parent_path())
        return std::nullopt;
    if (!others_.contains(top))
        others_.emplace(top,
                        git::committed_files(top, commit_named(top, name_,
                                                               " in " + top.string() +
                                                                   ", which holds the outputs")));
    return others_.at(top).from(real);
}

} // namespace figrender::review
