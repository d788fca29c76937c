#include "producers/plantuml/jvm.hpp"

#include "base/hash.hpp"
#include "base/strings.hpp"
#include "tools/tools.hpp"

#include <fcntl.h>
#include <fmt/format.h>

namespace figrender::plantuml {
namespace {

constexpr const char* hooks_name = "hooks.jar";
constexpr const char* checksum_name = "hooks.sha256";
constexpr const char* archive_name = "classes.jsa";
constexpr const char* new_archive_name = "classes.jsa.new";

constexpr int unusable_jar_status = 3; // As in Patcher.java.

/// What the JVM itself checks before it trusts an archive.
std::string identity_of(const fs::path& file) {
    std::error_code error;
    return fmt::format("{}\n{}\n{}\n", resolve_links(file).string(), fs::file_size(file, error),
                       fs::last_write_time(file, error).time_since_epoch().count());
}

bool is_usable_folder(const fs::path& folder) {
    std::error_code error;
    fs::create_directories(folder, error);
    return !error && ::access(folder.c_str(), W_OK) == 0 && !contains(folder.string(), ":");
}

/// Each new jar, JDK or figrender leaves a folder of some 30 MB behind.
void remove_old_siblings(const fs::path& folder) {
    const auto long_ago = fs::file_time_type::clock::now() - std::chrono::days(30);
    std::error_code error;
    for (const fs::directory_entry& entry : fs::directory_iterator(folder.parent_path(), error))
        if (entry.path() != folder && entry.last_write_time(error) < long_ago && !error)
            fs::remove_all(entry.path(), error);
}

} // namespace

Jvm::Jvm() : jar_(tools::find_jar()), java_(tools::find_java()) {
    const fs::path bridge = resource_folder() / "bridge.jar";
    if (std::error_code error; !fs::is_regular_file(bridge, error))
        throw SetupError({bridge.string()}, "figrender's bridge to PlantUML is missing",
                         "reinstall figrender");
    if (const auto cache = cache_folder())
        folder_ = *cache / "jvm" /
                  short_id(identity_of(jar_) + identity_of(java_) + identity_of(bridge), 16);
    if (folder_.empty() || !is_usable_folder(folder_)) {
        instead_of_cache_ = std::make_unique<TemporaryFolder>();
        folder_ = instead_of_cache_->path();
    }

    used_before_ = has_hooks();
    if (used_before_)
        return;
    const FolderLock lock(folder_, FolderLock::Mode::exclusive, [] {});
    if (!has_hooks())
        patch();
    if (!instead_of_cache_)
        remove_old_siblings(folder_);
}

bool Jvm::has_hooks() const {
    const auto hooks = read_file(folder_ / hooks_name);
    return hooks && sha256(*hooks) == read_file(folder_ / checksum_name);
}

void Jvm::patch() const {
    std::error_code ignored;
    fs::remove(folder_ / archive_name, ignored);
    const fs::path resources = resource_folder();
    const RunResult result = run(java_command(
        {"-cp",
         join({resources / "bridge.jar", resources / "asm.jar", resources / "asm-commons.jar"},
              ":"),
         "figrender.Patcher", jar_.string(), (folder_ / hooks_name).string()}));
    if (result.status == unusable_jar_status)
        reject_jar(std::string(trim(result.output)));
    if (!result.succeeded())
        throw SetupError({},
                         fmt::format("{} failed to start:\n{}", java_.string(),
                                     trim(result.output + result.errors)),
                         "figrender needs Java 11 or later; JAVA_HOME chooses which");
    write_file(folder_ / checksum_name, sha256(read_file(folder_ / hooks_name).value_or("")));
}

void Jvm::reject_jar(const std::string& reason) const {
    throw SetupError({}, fmt::format("cannot drive the PlantUML jar {}: {}", jar_.string(), reason),
                     tools::jar_advice(""));
}

Command Jvm::java_command(std::vector<std::string> arguments) const {
    // Short runs are fastest with the quick compiler, started early, and the simplest collector.
    // The JVM's own messages must stay off standard output, and nothing of the host's may reach the
    // picture.
    arguments.insert(arguments.begin(), {java_.string(),
                                         "-XX:+IgnoreUnrecognizedVMOptions",
                                         "-XX:TieredStopAtLevel=1",
                                         "-XX:CICompilerCount=1",
                                         "-XX:Tier3InvocationThreshold=100",
                                         "-XX:Tier3MinInvocationThreshold=50",
                                         "-XX:Tier3CompileThreshold=1000",
                                         "-XX:Tier3BackEdgeThreshold=5000",
                                         "-XX:+UseSerialGC",
                                         "-XX:-UsePerfData",
                                         "-Xmx1g",
                                         "-Xms96m",
                                         "-Xmn64m",
                                         "-Xlog:disable",
                                         "-XX:+DisplayVMOutputToStderr",
                                         "-XX:+SuppressFatalErrorMessage",
                                         "-XX:-CreateCoredumpOnCrash",
                                         "-Djava.awt.headless=true",
                                         "-Duser.language=en",
                                         "-Duser.country=US",
                                         "-Duser.timezone=UTC",
                                         "-Dfile.encoding=UTF-8"});
    // PlantUML wants to see a program at GRAPHVIZ_DOT, but it is figrender that runs dot. The
    // security profile closes whatever way to a file or URL the bridge does not know of.
    Environment environment{{"LC_ALL", "C.UTF-8"},
                            {"GRAPHVIZ_DOT", "/bin/sh"},
                            {"PLANTUML_SECURITY_PROFILE", "ALLOWLIST"}};
    for (const char* needed : {"PATH", "HOME", "JAVA_HOME", "LD_LIBRARY_PATH"})
        if (const auto value = environment_variable(needed))
            environment[needed] = *value;
    return {std::move(arguments), "/", std::move(environment)};
}

Command Jvm::worker_with(const std::string& archive_option) const {
    const std::string class_path =
        join({(folder_ / hooks_name).string(), (resource_folder() / "bridge.jar").string(),
              jar_.string()},
             ":");
    return java_command(
        {archive_option, "-XX:+VerifySharedSpaces", "-cp", class_path, "figrender.Worker"});
}

Command Jvm::worker_command() const {
    std::error_code error;
    const bool has_archive = fs::file_size(folder_ / archive_name, error) > 0 && !error;
    return worker_with(has_archive ? "-XX:SharedArchiveFile=" + (folder_ / archive_name).string()
                                   : "-Xshare:auto");
}

bool Jvm::wants_archive() const {
    std::error_code error;
    return used_before_ && !fs::exists(folder_ / archive_name, error);
}

Command Jvm::archiving_command() const {
    return worker_with(fmt::format("-XX:ArchiveClassesAtExit={}.{}",
                                   (folder_ / new_archive_name).string(), ::getpid()));
}

void Jvm::keep_archive(bool written) const {
    const fs::path made = fmt::format("{}.{}", (folder_ / new_archive_name).string(), ::getpid());
    std::error_code error;
    if (written)
        fs::rename(made, folder_ / archive_name, error);
    // An empty archive says that this JVM cannot make one, so that it is not asked again.
    if (!written || error) {
        fs::remove(made, error);
        const Descriptor empty(
            ::open((folder_ / archive_name).c_str(), O_CREAT | O_WRONLY | O_CLOEXEC, 0666));
    }
}

} // namespace figrender::plantuml
