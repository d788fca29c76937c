#include "tools/dot.hpp"

#include "base/strings.hpp"
#include "tools/install.hpp"
#include "tools/tool.hpp"

#include <algorithm>

namespace figrender::tools {
namespace {

constexpr const char* server_variable = "SERVER_NAME";

Command dot_command(const fs::path& dot, const char* option, const fs::path& plugins = {}) {
    Environment environment = inherited_variables({"PATH", "HOME", "LD_LIBRARY_PATH", "GVBINDIR"});
    environment["LC_ALL"] = "C";
    // dot 2.43 routes some edges at ports by memory that it has not set. This keeps that memory
    // zero, where glibc would leave a random number in it.
    environment["GLIBC_TUNABLES"] = "glibc.malloc.tcache_count=0:glibc.malloc.perturb=255";
    // Every release takes this to mean that it serves the web, and then opens no file that a graph
    // names.
    environment[server_variable] = "figrender";
    if (!plugins.empty())
        environment["GVBINDIR"] = plugins;
    return {{dot.string(), option}, {}, environment};
}

std::string dot_version_of(const fs::path& dot) try {
    // dot - graphviz version 2.43.0 (0)
    const RunResult result = run(dot_command(dot, "-V"));
    const std::string banner = result.errors + result.output;
    const auto parts = words(banner);
    const auto label = std::find(parts.begin(), parts.end(), "version");
    if (!result.succeeded() || parts.end() - label < 2)
        throw InputError({}, dot.string() + " does not answer as Graphviz's dot does: " +
                                 std::string(trim(banner)));
    return std::string(label[1]);
} catch (const InputError& error) {
    throw SetupError({}, error.what(), setup_hint(graphviz_dot().variable, "install Graphviz"));
}

bool is_needed_plugin(std::string_view file) {
    return file.starts_with("libgvplugin_core.") || file.starts_with("libgvplugin_dot_layout.") ||
           file.starts_with("libgvplugin_neato_layout.");
}

/// The needed plug-ins of the installation that `dot` is in. None if it is only a wrapper script.
std::vector<fs::path> needed_plugins_of(const fs::path& dot) {
    const fs::path prefix = resolve_links(dot).parent_path().parent_path();
    std::vector<fs::path> plugins;
    for (const char* libraries : {"lib", "lib64", "lib/" FIGRENDER_LIBRARY_ARCHITECTURE}) {
        const fs::path folder = prefix / libraries / "graphviz";
        for (const FolderEntry& entry : disk()->entries(folder))
            if (is_needed_plugin(entry.name))
                plugins.push_back(folder / entry.name);
        if (!plugins.empty())
            break;
    }
    std::sort(plugins.begin(), plugins.end());
    return plugins;
}

bool lays_out(const Command& dot) {
    const RunResult result = run(dot, {.input = R"(digraph { node [label=""]; a -> b })"});
    return result.succeeded() && contains(result.output, "</svg>");
}

bool lays_out(const fs::path& dot, const fs::path& plugins) {
    return lays_out(dot_command(dot, "-Tsvg", plugins));
}

/// dot loads the plug-ins that a list in their folder names, and `dot -c` writes that list.
bool register_plugins(const fs::path& dot, const fs::path& folder) {
    return run(dot_command(dot, "-c", folder)).succeeded() && lays_out(dot, folder);
}

/// `links` has the file for each name.
bool link_plugins(const fs::path& dot, const std::map<fs::path, fs::path>& links,
                  const fs::path& folder) {
    const FolderLock lock(folder, FolderLock::Mode::exclusive, [] {});
    const auto is_there = [&](const auto& link) {
        return disk()->kind(folder / link.first) == FileKind::file;
    };
    if (std::ranges::all_of(links, is_there) && lays_out(dot, folder))
        return true;
    std::error_code ignored;
    for (const auto& [name, plugin] : links) {
        fs::remove(folder / name, ignored);
        fs::create_symlink(plugin, folder / name, ignored);
    }
    return register_plugins(dot, folder);
}

std::map<fs::path, fs::path> by_name(const std::vector<fs::path>& files) {
    std::map<fs::path, fs::path> links;
    for (const fs::path& file : files)
        links[file.filename()] = file;
    return links;
}

std::string hint_for_broken(const fs::path& dot) {
    const std::string& variable = graphviz_dot().variable;
    if (was_set_up(dot) || environment_variable(variable.c_str()))
        return setup_hint(variable, "let figrender install Graphviz");
    return is_within(dot, bundled_tools())
               ? "install figrender again"
               : "repair that Graphviz, or remove it and run `figrender setup`";
}

/// The releases that dropped $GV_FILE_PATH, and that brought --filepath in its place.
constexpr int first_without_variable = 6;
constexpr int first_with_option = 11;

int major_of(const std::string& version) {
    return parse_integer(split(version, '.').front()).value_or(0);
}

} // namespace

const Tool& graphviz_dot() {
    static const Tool tool{
        .name = "graphviz",
        .title = "Graphviz",
        .pin_key = "graphviz",
        .variable = "GRAPHVIZ_DOT",
        .default_version = "14.1.2",
        .oldest_version = "0",
        .file = "bin/dot",
        .conda_file = "bin/dot",
        .missing = "cannot find Graphviz's dot, which lays out class, component and state diagrams",
        // conda-forge's builds.
        .installable = {"2.38.0", "2.40.1", "2.42.3", "2.47.0", "2.47.1", "2.47.2", "2.48.0",
                        "2.49.0", "2.49.1", "2.50.0", "3.0.0",  "4.0.0",  "6.0.1",  "6.0.2",
                        "7.0.5",  "7.1.0",  "8.0.3",  "8.1.0",  "9.0.0",  "10.0.1", "11.0.0",
                        "12.0.0", "12.2.1", "13.0.1", "13.1.0", "13.1.1", "13.1.2", "14.0.4",
                        "14.0.5", "14.1.0", "14.1.2"},
        .usual_places = [] { return find_all_on_path("dot"); },
        .version_of = dot_version_of,
        .install = &Installer::install_graphviz};
    return tool;
}

Dot::Dot(fs::path program) : program_(std::move(program)), version_(dot_version_of(program_)) {
    const std::vector<fs::path> plugins = needed_plugins_of(program_);
    if (plugins.empty())
        return;
    if (is_within(program_, bundled_tools()) || was_set_up(program_)) {
        plugins_ = plugins.front().parent_path();
        return;
    }
    links_.emplace("dot", identity_of(program_) + identity_of(plugins.front()));
    if (link_plugins(program_, by_name(plugins), links_->path()))
        plugins_ = links_->path();
}

Command Dot::layout_command() const {
    // The cache can be cleared at any time. dot's own plug-ins are slower, but give the same
    // layout.
    return dot_command(program_, "-Tsvg",
                       disk()->kind(plugins_) == FileKind::folder ? plugins_ : "");
}

Command Dot::measuring_command() {
    if (!measuring_links_ || disk()->kind(measuring_links_->path()) != FileKind::folder) {
        const fs::path ours = resource_folder() / "libgvplugin_figrender.so";
        const std::vector<fs::path> plugins = needed_plugins_of(program_);
        std::map<fs::path, fs::path> links = by_name(plugins);
        // dot loads only files that end in its own version number.
        for (const fs::path& plugin : plugins)
            if (contains(plugin.filename().string(), "_core."))
                links[replace_all(plugin.filename().string(), "_core.", "_figrender.")] = ours;
        measuring_links_.emplace("dot", identity_of(program_) + identity_of(ours));
        if (!plugins.empty() && !link_plugins(program_, links, measuring_links_->path()))
            measuring_links_->use_temporary_folder();
        if (plugins.empty() || (!measuring_links_->lasts() &&
                                !link_plugins(program_, links, measuring_links_->path()))) {
            measuring_links_.reset();
            throw SetupError({},
                             "cannot find the plug-ins of " + program_.string() +
                                 ", so it cannot measure with figrender's fonts",
                             setup_hint(graphviz_dot().variable,
                                        "if it is a wrapper script, use the program "
                                        "itself, or pin and install another"));
        }
    }
    return dot_command(program_, "-Tsvg", measuring_links_->path());
}

bool can_confine_files(const std::string& version) {
    const int major = major_of(version);
    return major < first_without_variable || major >= first_with_option;
}

Command with_files_of_its_folder(Command dot, const std::string& version) {
    Environment& environment = dot.environment.value();
    const int major = major_of(version);
    if (major < first_without_variable) {
        environment["GV_FILE_PATH"] = "./";
        return dot;
    }
    environment.erase(server_variable);
    if (major >= first_with_option)
        dot.arguments.emplace_back("--filepath=.");
    return dot;
}

std::string try_out_dot(const fs::path& program) {
    const Dot dot(program);
    if (!lays_out(dot.layout_command()))
        throw SetupError({}, program.string() + " cannot lay out a graph",
                         hint_for_broken(program));
    return dot.version();
}

bool trim_plugins(const fs::path& prefix) {
    const fs::path folder = prefix / "lib/graphviz";
    for (const FolderEntry& entry : disk()->entries(folder))
        if (!is_needed_plugin(entry.name))
            fs::remove_all(folder / entry.name);
    return is_executable(prefix / "bin/dot") && register_plugins(prefix / "bin/dot", folder);
}

} // namespace figrender::tools
