#include "producers/plantuml/jvm.hpp"

#include "base/containers.hpp"
#include "base/hash.hpp"
#include "base/strings.hpp"
#include "tools/java.hpp"
#include "tools/tool.hpp"

#include <fcntl.h>
#include <fmt/format.h>

namespace figrender::plantuml {
namespace {

constexpr const char* hooks_name = "hooks.jar";
constexpr const char* checksum_name = "hooks.sha256";
constexpr const char* archive_name = "classes.jsa";

constexpr int unusable_jar_status = 3; // As in Patcher.java.

fs::path bridge_jar() {
    return resource_folder() / "bridge.jar";
}

/// The bridge and its libraries, between other jars.
std::string bridge_class_path(std::vector<fs::path> jars = {},
                              const std::vector<fs::path>& after = {}) {
    append(jars, std::vector{bridge_jar(), resource_folder() / "asm.jar",
                             resource_folder() / "asm-commons.jar"});
    append(jars, after);
    return tools::class_path(jars);
}

Command bridge_command(const fs::path& java, std::vector<std::string> arguments) {
    arguments.insert(arguments.begin(),
                     {
                         "-XX:+IgnoreUnrecognizedVMOptions",
                         "-XX:+UnlockDiagnosticVMOptions",
                         // Short runs are fastest with the quick compiler, started early, and the
                         // simplest collector.
                         "-XX:TieredStopAtLevel=1",
                         "-XX:CICompilerCount=1",
                         "-XX:Tier3InvocationThreshold=100",
                         "-XX:Tier3MinInvocationThreshold=50",
                         "-XX:Tier3CompileThreshold=1000",
                         "-XX:Tier3BackEdgeThreshold=5000",
                         "-XX:+UseSerialGC",
                         "-Xmx1g",
                         "-Xms96m",
                         "-Xmn64m",
                         // These classes are trusted anyway.
                         "-XX:-BytecodeVerificationRemote",
                         // As in Java 17. Later ones spend the start on moving the archive to a
                         // random address, and on making classes for reflection.
                         "-XX:ArchiveRelocationMode=0",
                         "-Djdk.reflect.useDirectMethodHandle=false",
                         // Standard output carries the protocol.
                         "-Xlog:disable",
                         "-XX:+DisplayVMOutputToStderr",
                         // Nothing of the host's may reach the picture.
                         "-Djava.awt.headless=true",
                         "-Duser.language=en",
                         "-Duser.country=US",
                         "-Duser.timezone=UTC",
                         "-Dfile.encoding=UTF-8",
                         "-Dfigrender.resources=" + resource_folder().string(),
                     });
    Command command = tools::java_command(java, std::move(arguments));
    // PlantUML wants to see a program at GRAPHVIZ_DOT, but it is figrender that runs dot. The
    // security profile closes whatever way to a file or URL the bridge does not know of.
    command.environment->insert(
        {{"GRAPHVIZ_DOT", "/bin/sh"}, {"PLANTUML_SECURITY_PROFILE", "ALLOWLIST"}});
    return command;
}

/// Of the patched classes and of what they were made for. A package's jar can be told from one that
/// was put in its place only by its size, since pip does not keep its time.
std::string checksum_of(const fs::path& folder, const fs::path& jar) {
    return fmt::format("{} {} {}\n", sha256(read_file(folder / hooks_name).value_or("")),
                       sha256(read_file(bridge_jar()).value_or("")), disk()->size(jar));
}

bool has_hooks(const fs::path& folder, const fs::path& jar) try {
    return read_file(folder / checksum_name) == checksum_of(folder, jar);
} catch (const InputError&) {
    return false;
}

/// Where packaging/prepare-plantuml.sh puts them.
fs::path packaged_files_of(const fs::path& jar) {
    return jar.parent_path() / "prepared";
}

bool came_prepared(const fs::path& jar) {
    const fs::path folder = packaged_files_of(jar);
    return is_within(jar, resolve_links(tools::bundled_tools())) && has_hooks(folder, jar) &&
           disk()->size(folder / archive_name) > 0;
}

} // namespace

Command formula_worker_command() {
    return bridge_command(tools::find_java(),
                          {"-cp", bridge_class_path(), "figrender.FormulaWorker"});
}

Jvm::Jvm(const fs::path& jar) : jar_(resolve_links(jar)), java_(tools::find_java()) {
    if (disk()->kind(bridge_jar()) != FileKind::file)
        throw SetupError({bridge_jar().string()}, "figrender's bridge to PlantUML is missing",
                         "reinstall figrender");
    if (came_prepared(jar_))
        return;
    cache_.emplace("jvm", tools::identity_of(jar_) + tools::identity_of(java_) +
                              tools::identity_of(bridge_jar()));
    used_before_ = has_hooks(folder(), jar_);
    if (used_before_)
        return;
    try {
        patch_once();
    } catch (const Error&) {
        // The cache's disk may be full. If the fault is elsewhere, it comes again.
        cache_->use_temporary_folder();
        patch_once();
    }
}

fs::path Jvm::folder() const {
    return cache_ ? cache_->path() : packaged_files_of(jar_);
}

std::string Jvm::archive() const {
    return folder() / archive_name;
}

void Jvm::patch_once() const {
    const FolderLock lock(folder(), FolderLock::Mode::exclusive, [] {});
    if (has_hooks(folder(), jar_))
        return;
    discard_archive();
    const RunResult result =
        run(bridge_command(java_, {"-cp", bridge_class_path(), "figrender.Patcher", jar_.string(),
                                   (folder() / hooks_name).string()}));
    if (result.status == unusable_jar_status)
        reject_jar(std::string(trim(result.output)));
    if (!result.succeeded())
        throw SetupError({},
                         fmt::format("{} failed to start:\n{}", java_.string(),
                                     trim(result.output + result.errors)),
                         tools::java_hint());
    write_file(folder() / checksum_name, checksum_of(folder(), jar_));
}

void Jvm::reject_jar(const std::string& reason) const {
    throw SetupError({}, fmt::format("cannot drive the PlantUML jar {}: {}", jar_.string(), reason),
                     tools::unusable_jar_hint());
}

Command Jvm::worker_with(const std::string& archive_option) const {
    const std::string class_path = bridge_class_path({folder() / hooks_name}, {jar_});
    return bridge_command(
        java_, {archive_option, "-XX:+VerifySharedSpaces", "-cp", class_path, "figrender.Worker"});
}

std::string Jvm::new_archive() const {
    return fmt::format("{}.new.{}", archive(), ::getpid());
}

bool Jvm::has_archive() const {
    return disk()->size(archive()) > 0;
}

Command Jvm::worker_command() const {
    return has_archive() ? worker_with("-XX:SharedArchiveFile=" + archive())
                         : command_without_archive();
}

bool Jvm::wants_archive() const {
    std::error_code error;
    return used_before_ && !fs::exists(archive(), error);
}

Command Jvm::archiving_command() const {
    return worker_with("-XX:ArchiveClassesAtExit=" + new_archive());
}

void Jvm::discard_archive() const {
    std::error_code ignored;
    if (cache_)
        fs::remove(archive(), ignored);
}

void Jvm::keep_archive(bool written) const {
    std::error_code error;
    if (written)
        fs::rename(new_archive(), archive(), error);
    // An empty archive says that this JVM cannot make one, so that it is not asked again.
    if (!written || error) {
        fs::remove(new_archive(), error);
        const Descriptor empty(::open(archive().c_str(), O_CREAT | O_WRONLY | O_CLOEXEC, 0666));
    }
}

} // namespace figrender::plantuml
