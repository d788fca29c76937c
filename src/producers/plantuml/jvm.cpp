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
    // Short runs are fastest with the quick compiler, started early, and the simplest collector,
    // and without verifying classes that are trusted anyway.
    // The JVM's own messages must stay off standard output, and nothing of the host's may reach the
    // picture.
    arguments.insert(arguments.begin(), {"-XX:+IgnoreUnrecognizedVMOptions",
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
                                         "-Xlog:disable",
                                         "-XX:+DisplayVMOutputToStderr",
                                         "-XX:+UnlockDiagnosticVMOptions",
                                         "-XX:ArchiveRelocationMode=0",
                                         "-XX:-BytecodeVerificationRemote",
                                         "-XX:+SuppressFatalErrorMessage",
                                         "-XX:-CreateCoredumpOnCrash",
                                         "-Djdk.reflect.useDirectMethodHandle=false",
                                         "-Djava.awt.headless=true",
                                         "-Duser.language=en",
                                         "-Duser.country=US",
                                         "-Duser.timezone=UTC",
                                         "-Dfile.encoding=UTF-8",
                                         "-Dfigrender.resources=" + resource_folder().string()});
    Command command = tools::java_command(java, std::move(arguments));
    // PlantUML wants to see a program at GRAPHVIZ_DOT, but it is figrender that runs dot. The
    // security profile closes whatever way to a file or URL the bridge does not know of.
    command.environment->insert(
        {{"GRAPHVIZ_DOT", "/bin/sh"}, {"PLANTUML_SECURITY_PROFILE", "ALLOWLIST"}});
    return command;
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
    if (is_within(jar_, resolve_links(tools::bundled_tools())) && has_hooks() && has_archive())
        return;
    cache_.emplace("jvm", tools::identity_of(jar_) + tools::identity_of(java_) +
                              tools::identity_of(bridge_jar()));
    used_before_ = has_hooks();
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
    return cache_ ? cache_->path() : jar_.parent_path() / "prepared";
}

/// The jar's size tells a package's own from one that was put in its place. Its time cannot, since
/// pip does not keep it.
std::optional<std::string> Jvm::checksum() const {
    const auto hooks = read_file(folder() / hooks_name);
    return hooks ? std::optional(fmt::format("{} {}\n", sha256(*hooks), disk()->size(jar_)))
                 : std::nullopt;
}

bool Jvm::has_hooks() const {
    const auto recorded = read_file(folder() / checksum_name);
    return recorded && recorded == checksum();
}

void Jvm::patch_once() const {
    const FolderLock lock(folder(), FolderLock::Mode::exclusive, [] {});
    if (has_hooks())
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
    write_file(folder() / checksum_name, checksum().value_or(""));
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
