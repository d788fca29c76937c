#include "tools/install.hpp"

#include "base/containers.hpp"
#include "base/file_tree.hpp"
#include "base/hash.hpp"
#include "base/pattern.hpp"
#include "base/strings.hpp"
#include "project/toolchain.hpp"
#include "tools/graphviz.hpp"
#include "tools/java.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace figrender::tools {
namespace {

constexpr const char* try_again = "check the version and the network, then run:\nfigrender setup";
constexpr const char* checksum_name = "contents.sha256";

fs::path make_tools_folder() {
    const auto folder = installed_tools();
    if (!folder)
        throw SetupError({}, "there is no folder to install into", "set HOME or XDG_DATA_HOME");
    if (std::error_code error; !fs::create_directories(*folder, error) && error)
        throw SetupError(file_error(*folder, "make this folder", error.value()).diagnostic());
    return *folder;
}

/// A version comes from the project, and becomes part of a path and of a command.
void check_is_version(const Tool& tool, const std::string& version) {
    const auto is_plain = [](char c) {
        return is_ascii_digit(c) || is_ascii_letter(c) || c == '.';
    };
    if (!is_ascii_digit(version.front()) || !std::all_of(version.begin(), version.end(), is_plain))
        throw SetupError(
            {std::string(config_file_name)},
            fmt::format("{} is not a version of {}", quote_string(version), tool.title),
            fmt::format("write {} = \"{}\"", tool.pin_key, tool.default_version));
}

/// The tarball and the wheels bring one, for a machine that has none.
std::optional<fs::path> bundled_micromamba() {
    const fs::path program = helper_program("micromamba");
    return is_executable(program) ? std::optional(program) : std::nullopt;
}

fs::path find_conda(const std::string& what) {
    for (const char* name : {"micromamba", "mamba", "conda"})
        if (const auto program = find_on_path(name))
            return *program;
    // A shell that has been set up for them knows them only as functions.
    for (const char* variable : {"MAMBA_EXE", "CONDA_EXE"})
        if (const auto program = environment_variable(variable); program && is_executable(*program))
            return *program;
    if (const auto program = bundled_micromamba())
        return *program;
    throw SetupError({},
                     what + " comes from conda-forge, but there is no micromamba, mamba or conda",
                     "install micromamba, which is one file and needs no root, then run:\n"
                     "figrender setup");
}

/// What dot itself links to. The package's full list is forty times as large, for pango and GTK.
std::vector<std::string> dot_and_its_libraries(const std::string& version) {
    // The last four are for neato.
    return {"--no-deps",
            "graphviz==" + version,
            is_older(version, "2.44") ? "expat==2.2.10" : "libexpat",
            "libzlib",
            "libltdl",
            "gts",
            "libglib",
            "pcre2",
            "libiconv"};
}

void keep_only(const fs::path& folder, std::initializer_list<std::string_view> names) {
    for (const FolderEntry& entry : disk()->entries(folder))
        if (!is_one_of(entry.name, names))
            fs::remove_all(folder / entry.name);
}

std::string checksum_of(const fs::path& folder) {
    std::string listing;
    for (const std::string& file : FileTree(resolve_links(folder)).list("."))
        if (file != checksum_name)
            listing += fmt::format("{} {}\n", sha256(read_file(folder / file).value_or("")), file);
    return sha256(listing);
}

} // namespace

bool was_set_up(const fs::path& program) {
    const auto folder = installed_tools();
    return folder && is_within(program, *folder);
}

bool has_changed_since_setup(const fs::path& program) {
    if (!was_set_up(program))
        return false;
    const fs::path tools = *installed_tools();
    fs::path name_and_version = program.lexically_relative(tools);
    while (name_and_version.parent_path().has_parent_path())
        name_and_version = name_and_version.parent_path();
    const fs::path folder = tools / name_and_version;
    // figrender 0.1 wrote none.
    const auto checksum = read_file(folder / checksum_name);
    return checksum && checksum != checksum_of(folder);
}

Installer::Installer(std::function<bool()> is_cancelled, std::function<void(std::string_view)> say)
    : is_cancelled_(std::move(is_cancelled)), say_(std::move(say)), folder_(make_tools_folder()),
      staging_(folder_ / ".installing"), lock_(folder_, FolderLock::Mode::exclusive, [] {}) {}

Installer::~Installer() {
    std::error_code ignored;
    fs::remove_all(staging_, ignored);
}

fs::path Installer::install_java() {
    from_conda_forge({std::string("openjdk=") + default_java}, std::string("Java ") + default_java);
    keep_only(staging_, {"bin", "lib"});
    java_version_of(staging_ / "bin/java");
    return put_in_place("java", default_java) / "bin/java";
}

fs::path Installer::install_jar(const std::string& version) {
    const Tool& jar = plantuml_jar();
    check_is_version(jar, version);
    say_(trim(download({"/bin/sh", resource_folder() / "get-plantuml.sh", version, staging_},
                       "PlantUML " + version)));
    return check_and_put_in_place(jar, version);
}

fs::path Installer::install_graphviz(const std::string& version) {
    const Tool& dot = graphviz_dot();
    check_is_version(dot, version);
    // Of releases that are alike, conda-forge has the oldest.
    const std::string release = releases_like(dot.name, version).front();
    const std::string what = "Graphviz " + release;
    from_conda_forge(dot_and_its_libraries(release), what);
    if (!trim_plugins(staging_)) {
        from_conda_forge({"graphviz==" + release}, what);
        if (!trim_plugins(staging_))
            throw SetupError({}, "conda-forge's " + what + " does not run on this machine",
                             "install it in another way, and put its dot on PATH");
    }
    keep_only(staging_, {"bin", "lib"});
    keep_only(staging_ / "bin", {"dot"});
    static const Pattern unused(R"(\.a$|^lib(gio|gobject|girepository|pcre2-16|pcre2-32))");
    for (const FolderEntry& entry : disk()->entries(staging_ / "lib"))
        if (unused.find(entry.name))
            fs::remove(staging_ / "lib" / entry.name);
    return check_and_put_in_place(dot, release);
}

std::string Installer::download(const std::vector<std::string>& command,
                                const std::string& what) const {
    fs::remove_all(staging_); // An earlier try, or a `setup` that was killed, may have left it.
    Environment environment = current_environment();
    // The folder is about to be renamed, so it must not be listed among the user's environments.
    environment.insert({{"CONDA_REGISTER_ENVS", "false"}, {"MAMBA_REGISTER_ENVS", "false"}});
    if (const auto micromamba = bundled_micromamba())
        environment.emplace("MAMBA_EXE", *micromamba); // For get-plantuml.sh.
    Process process({command, {}, environment});
    process.close_input_when_sent();
    while (process.wait(deadline_in(std::chrono::milliseconds(100))) != Process::Event::ended)
        if (is_cancelled_())
            throw SetupError({}, "interrupted; " + what + " was not installed");
    if (process.status() != 0)
        throw SetupError({},
                         fmt::format("cannot get {}:\n{}", what,
                                     last_lines(process.output() + process.errors(), 10)),
                         try_again);
    return process.output();
}

void Installer::from_conda_forge(const std::vector<std::string>& packages,
                                 const std::string& what) const {
    std::vector<std::string> command{
        find_conda(what),      "create",    "--quiet",    "--yes", "--prefix", staging_,
        "--override-channels", "--channel", "conda-forge"};
    append(command, packages);
    download(command, what);
}

fs::path Installer::put_in_place(const std::string& name, const std::string& version) const {
    fs::path target = folder_ / name / version;
    write_file(staging_ / checksum_name, checksum_of(staging_));
    fs::create_directories(target.parent_path());
    fs::remove_all(target); // If one is there, it does not work.
    fs::rename(staging_, target);
    return target;
}

fs::path Installer::check_and_put_in_place(const Tool& tool, const std::string& version) const {
    const std::string found = tool.version_of(staging_ / tool.file);
    if (!is_same_release(tool.name, found, version))
        throw SetupError({},
                         fmt::format("what was downloaded as {} {} says that it is {}", tool.title,
                                     version, found),
                         try_again);
    return put_in_place(tool.name, version) / tool.file;
}

} // namespace figrender::tools
