#include "support/sandbox.hpp"

#include "base/strings.hpp"

#include <cstdio>
#include <stdexcept>
#include <thread>

namespace figrender::test {
namespace {

RunResult succeeding(RunResult result) {
    if (!result.succeeded())
        throw std::runtime_error("exit status " + std::to_string(result.status) + "\n" +
                                 result.output + result.errors);
    return result;
}

} // namespace

Sandbox::Sandbox(const Files& files, const std::string& folder_name)
    : root_(folder_.path() / folder_name) {
    fs::create_directories(root_);
    for (const auto& [path, bytes] : files)
        write(path, bytes);
}

void Sandbox::write(const std::string& path, std::string_view bytes) const {
    write_file(root_ / path, bytes);
}

void Sandbox::remove(const std::string& path) const {
    fs::remove_all(root_ / path);
}

void Sandbox::link(const std::string& path, const std::string& target) const {
    fs::create_directories((root_ / path).parent_path());
    fs::remove(root_ / path);
    fs::create_symlink(target, root_ / path);
}

bool Sandbox::has(const std::string& path) const {
    return fs::exists(root_ / path);
}

std::string Sandbox::read(const std::string& path) const {
    auto bytes = read_file(root_ / path);
    if (!bytes)
        throw std::runtime_error("there is no " + path);
    return std::move(*bytes);
}

Files Sandbox::files(const std::string& folder) const {
    Files files;
    for (const std::string& path : list_files(root_ / folder))
        files[path] = read(folder + '/' + path);
    return files;
}

Command Sandbox::command(std::vector<std::string> arguments, const Environment& overrides) const {
    const fs::path build_folder = executable_path().parent_path();
    Environment environment = current_environment();
    environment["XDG_CACHE_HOME"] = (build_folder / "test-cache").string();
    for (const auto& [name, value] : overrides) {
        environment[name] = value;
        if (value.empty())
            environment.erase(name);
    }
    arguments.insert(arguments.begin(), (build_folder / "figrender").string());
    return {std::move(arguments), root_, std::move(environment)};
}

RunResult Sandbox::figrender(std::vector<std::string> arguments,
                             const Environment& overrides) const {
    return run(command(std::move(arguments), overrides), {.timeout = std::chrono::minutes(4)});
}

RunResult Sandbox::build(std::vector<std::string> arguments, const Environment& overrides) const {
    return succeeding(figrender(std::move(arguments), overrides));
}

std::string Sandbox::git(std::vector<std::string> arguments) const {
    arguments.insert(arguments.begin(),
                     {"git", "-c", "user.name=test", "-c", "user.email=test@example.org", "-c",
                      "commit.gpgsign=false", "-c", "init.defaultBranch=main"});
    return succeeding(run({std::move(arguments), root_})).output;
}

void replace_in(const Sandbox& box, const std::string& path, const std::string& from,
                const std::string& to) {
    if (!contains(box.read(path), from))
        throw std::runtime_error(path + " does not have " + from);
    box.write(path, replace_all(box.read(path), from, to));
}

fs::path source_folder() {
    return SOURCE_FOLDER;
}

unsigned seed_count(unsigned wanted) {
#ifdef SANITIZED
    return wanted / 10;
#else
    return wanted;
#endif
}

std::optional<fs::path> external_data(const std::string& name) {
    const fs::path folder =
        environment_variable("FIGRENDER_TEST_DATA").value_or(source_folder() / "../shared");
    if (fs::exists(folder / name))
        return resolve_links(folder / name);
    std::printf("SKIPPED: this test uses the external corpus, and %s is absent\n", name.c_str());
    return std::nullopt;
}

Diagnostic error_from(const std::function<void()>& action) {
    try {
        action();
    } catch (const Error& error) {
        return error.diagnostic();
    }
    throw std::runtime_error("expected an error, but there was none");
}

bool eventually(const std::function<bool()>& condition) {
    const Deadline deadline = deadline_in(std::chrono::seconds(60));
    while (!condition()) {
        if (std::chrono::steady_clock::now() > deadline)
            return false;
        std::this_thread::sleep_for(std::chrono::milliseconds(10));
    }
    return true;
}

} // namespace figrender::test
