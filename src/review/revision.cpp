#include "review/revision.hpp"

#include "base/diagnostic.hpp"
#include "base/process.hpp"
#include "base/strings.hpp"

namespace figrender::review {
namespace {

constexpr std::chrono::minutes git_time_limit(5);

RunResult try_git(const fs::path& folder, std::vector<std::string> arguments) {
    arguments.insert(arguments.begin(), "git");
    return run({std::move(arguments), folder}, {.timeout = git_time_limit});
}

SetupError git_failure(std::string_view errors) {
    return {{},
            "git failed: " + std::string(errors.empty() ? "it gave no answer" : trim(errors)),
            "`diff` needs the project to be in a git repository"};
}

std::string resolve(const fs::path& folder, const std::string& name) {
    const auto unknown = [&] {
        return SetupError({}, "git knows no commit " + quote_string(name),
                          "name a branch, tag or commit; a shallow clone must fetch it first");
    };
    if (name.empty() || name.starts_with('-'))
        throw unknown();
    // Peeled in a second step, because a suffix would change the meaning of a name like `:/fix`.
    std::string object = name;
    for (const char* suffix : {"", "^{commit}"}) {
        const RunResult result = try_git(
            folder, {"rev-parse", "--verify", "--quiet", "--end-of-options", object + suffix});
        if (!result.succeeded())
            throw result.status == 1 ? unknown() : git_failure(result.errors);
        object = trim(result.output);
    }
    if (object.starts_with('^'))
        throw unknown();
    return object;
}

/// `git cat-file --batch`, asked for one object at a time so that memory stays small.
class BlobReader {
public:
    explicit BlobReader(const fs::path& folder) : git_({{"git", "cat-file", "--batch"}, folder}) {}

    std::string read(const std::string& id) {
        git_.send(id + '\n');
        std::string& reply = git_.output();
        while (!contains(reply, "\n"))
            wait();
        const std::size_t start = reply.find('\n') + 1;
        const std::string header = reply.substr(0, start);
        const auto size = parse_integer(words(header).back());
        if (!size)
            throw git_failure(header);
        const auto length = static_cast<std::size_t>(*size);
        while (reply.size() <= start + length)
            wait();
        return std::exchange(reply, {}).substr(start, length);
    }

private:
    void wait() {
        if (git_.wait(deadline_in(git_time_limit)) != Process::Event::output)
            throw git_failure(git_.errors());
    }

    Process git_;
};

} // namespace

Revision::Revision(fs::path folder, const std::string& name) : folder_(std::move(folder)) {
    if (!find_on_path("git"))
        throw SetupError({}, "`diff` needs git, which is not on PATH", "install git");
    commit_ = resolve(folder_, name);
    const RunResult listing = try_git(folder_, {"ls-tree", "-r", "-z", commit_});
    if (!listing.succeeded())
        throw git_failure(listing.errors);
    // Each entry is `mode type id<TAB>path`.
    for (const std::string_view entry : split(listing.output, '\0'))
        if (const std::size_t tab = entry.find('\t'); entry.starts_with("100"))
            blobs_.emplace(entry.substr(tab + 1), words(entry.substr(0, tab)).back());
}

std::vector<std::string> Revision::paths() const {
    std::vector<std::string> paths;
    paths.reserve(blobs_.size());
    for (const auto& [path, id] : blobs_)
        paths.push_back(path);
    return paths;
}

void Revision::read(
    const std::vector<std::string>& paths,
    const std::function<void(const std::string&, std::optional<std::string>)>& use) const {
    BlobReader reader(folder_);
    for (const std::string& path : paths) {
        const auto blob = blobs_.find(path);
        use(path, blob == blobs_.end() ? std::nullopt : std::optional(reader.read(blob->second)));
    }
}

} // namespace figrender::review
