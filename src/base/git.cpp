#include "base/git.hpp"

#include "base/file.hpp"
#include "base/hash.hpp"
#include "base/memory_file_system.hpp"
#include "base/process.hpp"
#include "base/strings.hpp"

#include <set>

namespace figrender::git {
namespace {

constexpr std::chrono::minutes time_limit(5);

SetupError git_failure(std::string_view errors) {
    return {{},
            "git failed: " + std::string(errors.empty() ? "it gave no answer" : trim(errors)),
            "this command needs the project to be in a git repository"};
}

/// A hook is told where the index is, which may be a temporary one, by variables that would lead
/// git astray in any other repository.
enum class Variables { inherited, cleared };

class Repository {
public:
    explicit Repository(fs::path folder, Variables variables = Variables::cleared)
        : folder_(std::move(folder)), environment_(current_environment()) {
        if (!find_on_path("git"))
            throw SetupError({}, "this command needs git, which is not on PATH", "install git");
        for (const char* name : {"GIT_DIR", "GIT_WORK_TREE", "GIT_INDEX_FILE"})
            if (variables == Variables::cleared)
                environment_.erase(name);
    }

    const fs::path& folder() const { return folder_; }

    RunResult try_to(std::vector<std::string> arguments, std::string_view input = {}) const {
        return run(command(std::move(arguments)), {.input = input, .timeout = time_limit});
    }

    std::string ask(std::vector<std::string> arguments, std::string_view input = {}) const {
        RunResult result = try_to(std::move(arguments), input);
        if (!result.succeeded())
            throw git_failure(result.errors);
        return std::move(result.output);
    }

    /// One git process serves every request. Thread-safe.
    std::string blob(const std::string& id) {
        const std::scoped_lock lock(mutex_);
        if (!batch_)
            batch_.emplace(command({"cat-file", "--batch"}));
        batch_->send(id + '\n');
        // The reply is `id blob size`, the bytes, and a line end after each.
        std::string& reply = batch_->output();
        while (!contains(reply, "\n"))
            await_reply();
        const std::string header = reply.substr(0, reply.find('\n') + 1);
        const auto size = parse_integer(words(header).back());
        if (!size)
            throw git_failure(std::exchange(reply, {}));
        while (reply.size() <= header.size() + static_cast<std::size_t>(*size))
            await_reply();
        return std::exchange(reply, {}).substr(header.size(), static_cast<std::size_t>(*size));
    }

private:
    Command command(std::vector<std::string> arguments) const {
        arguments.insert(arguments.begin(), "git");
        return {std::move(arguments), folder_, environment_};
    }

    void await_reply() {
        if (batch_->wait(deadline_in(time_limit)) != Process::Event::output)
            throw git_failure(batch_->errors());
    }

    fs::path folder_;
    Environment environment_;
    std::mutex mutex_;
    std::optional<Process> batch_;
};

struct Entry {
    std::string mode;
    std::string id;
    std::string path;
};

std::vector<Entry> commit_entries(const Repository& repository, const std::string& commit) {
    // Each is `mode type id<TAB>path`.
    const std::string listing = repository.ask({"ls-tree", "-r", "-z", commit});
    std::vector<Entry> entries;
    for (const std::string_view line : words(listing, {"\0", 1})) {
        const auto head = words(line.substr(0, line.find('\t')));
        entries.push_back({std::string(head.front()), std::string(head.back()),
                           std::string(line.substr(line.find('\t') + 1))});
    }
    return entries;
}

/// Unlike `ls-files`, a comparison with the empty tree leaves out what `git add -N` only announced.
std::vector<Entry> index_entries(const Repository& repository) {
    const std::string empty_tree(trim(repository.ask({"hash-object", "-t", "tree", "--stdin"})));
    const std::string listing =
        repository.ask({"diff-index", "--cached", "--ita-invisible-in-index",
                        "--ignore-submodules=none", "-z", empty_tree});
    // Each is `:old-mode mode old-id id status`, then its path.
    const auto fields = words(listing, {"\0", 1});
    std::vector<Entry> entries;
    for (std::size_t i = 0; i + 1 < fields.size(); i += 2) {
        const auto head = words(fields[i]);
        if (head.back() == "U")
            throw SetupError({std::string(fields[i + 1])}, "this file has a merge conflict",
                             "resolve it and `git add` it");
        entries.push_back(
            {std::string(head.at(1)), std::string(head.at(3)), std::string(fields[i + 1])});
    }
    return entries;
}

/// The paths whose bytes git changes on checkout. Line ends do not count, since no hash sees them.
std::set<std::string> filtered_paths(const Repository& repository,
                                     const std::vector<Entry>& entries) {
    std::string paths;
    for (const Entry& entry : entries)
        paths += entry.path + '\0';
    const std::string listing = repository.ask(
        {"check-attr", "--cached", "--stdin", "-z", "filter", "ident", "working-tree-encoding"},
        paths);
    // Each is a path, an attribute and its value.
    const auto fields = split(listing, '\0');
    std::set<std::string> filtered;
    for (std::size_t i = 0; i + 2 < fields.size(); i += 3)
        if (!is_one_of(fields[i + 2], {"unspecified", "unset"}))
            filtered.emplace(fields[i]);
    return filtered;
}

/// The file on the disk, if it is that very blob. That is much quicker than asking git.
std::optional<std::string> checked_out_blob(const fs::path& path, const std::string& id) try {
    auto bytes = read_file(path);
    const bool is_same =
        bytes && sha1("blob " + std::to_string(bytes->size()) + '\0' + *bytes) == id;
    return is_same ? std::move(bytes) : std::nullopt;
} catch (const InputError&) {
    return std::nullopt;
}

void add_entries(MemoryFileSystem& system, const std::shared_ptr<Repository>& repository,
                 const std::vector<Entry>& entries) {
    constexpr std::string_view link_mode = "120000";
    constexpr std::string_view submodule_mode = "160000";
    const std::set<std::string> filtered = filtered_paths(*repository, entries);
    for (const Entry& entry : entries) {
        const fs::path path = repository->folder() / entry.path;
        if (entry.mode == link_mode) {
            system.add_link(path, repository->blob(entry.id));
        } else if (entry.mode == submodule_mode) {
            if (disk()->kind(path / ".git") == FileKind::absent || !find_commit(path, entry.id))
                continue;
            const auto submodule = std::make_shared<Repository>(path);
            add_entries(system, submodule, commit_entries(*submodule, entry.id));
        } else if (filtered.contains(entry.path)) {
            system.add_file(path, [repository, entry] {
                return repository->ask({"cat-file", "--filters", "--path=" + entry.path, entry.id});
            });
        } else {
            system.add_file(path, [repository, path, id = entry.id] {
                auto bytes = checked_out_blob(path, id);
                return bytes ? std::move(*bytes) : repository->blob(id);
            });
        }
    }
}

FileTree tree_of(const std::shared_ptr<Repository>& repository, const std::vector<Entry>& entries) {
    const auto system = std::make_shared<MemoryFileSystem>();
    add_entries(*system, repository, entries);
    return FileTree(repository->folder(), system);
}

} // namespace

fs::path top_of(const fs::path& folder) {
    const std::string top = Repository(folder).ask({"rev-parse", "--show-toplevel"});
    return resolve_links(top.substr(0, top.rfind('\n')));
}

std::optional<std::string> find_commit(const fs::path& top, const std::string& name) {
    if (name.empty() || name.starts_with('-'))
        return std::nullopt;
    // Peeled in a second step, because a suffix would change the meaning of a name like `:/fix`.
    std::string object = name;
    for (const char* suffix : {"", "^{commit}"}) {
        const RunResult result = Repository(top).try_to(
            {"rev-parse", "--verify", "--quiet", "--end-of-options", object + suffix});
        if (result.status == 1)
            return std::nullopt;
        if (!result.succeeded())
            throw git_failure(result.errors);
        object = trim(result.output);
    }
    return object.starts_with('^') ? std::nullopt : std::optional(object);
}

FileTree staged_files(const fs::path& top) {
    const auto repository = std::make_shared<Repository>(top, Variables::inherited);
    return tree_of(repository, index_entries(*repository));
}

FileTree committed_files(const fs::path& top, const std::string& commit) {
    const auto repository = std::make_shared<Repository>(top);
    return tree_of(repository, commit_entries(*repository, commit));
}

FileTree files_at(const fs::path& folder, const std::string& revision) {
    const fs::path top = top_of(folder);
    const auto commit = find_commit(top, revision);
    if (commit)
        return committed_files(top, *commit).from(folder);
    const bool is_shallow =
        trim(Repository(top).ask({"rev-parse", "--is-shallow-repository"})) == "true";
    throw SetupError(
        {}, "git knows no commit '" + revision + "'",
        is_shallow
            ? "this is a shallow clone: run `git fetch --unshallow origin "
              "'+refs/heads/*:refs/remotes/origin/*'`, or give actions/checkout `fetch-depth: 0`"
            : "name a branch, a tag or a commit that has been fetched");
}

} // namespace figrender::git
