#include "base/containers.hpp"
#include "base/strings.hpp"
#include "cli/commands.hpp"
#include "cli/init_pins.hpp"
#include "project/outputs.hpp"
#include "project/unread_files.hpp"
#include "site/layout.hpp"
#include "site/sources.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <fstream>

namespace figrender {
namespace {

bool is_taken(const FileTree& files, const fs::path& path) {
    return files.exists(path) || files.is_link(path);
}

/// This folder, unless it is only a subfolder of a project that is set up already.
FileTree root_to_set_up(const FileTree& here) {
    const auto above = find_project_root(here);
    const bool is_subfolder =
        above && is_taken(here, *above / config_file_name) && !is_taken(here, Config().sources);
    return is_subfolder ? here.from(*above) : here;
}

std::string commented(std::string_view lines) {
    return "# " + replace_all(lines, "\n", "\n# ") + '\n';
}

Config infer_config(const FileTree& root, Reporter& reporter) {
    const SiteSet found = find_sites(root);
    reporter.report(found.warnings);
    const std::vector<std::string> files = list_authored_files(root, ".");
    const SiteLayout layout =
        infer_layout(found.sites, files, sure_sources(reporter.kinds(), files));
    for (const Site& site : found.sites)
        reporter.say(fmt::format(
            "found {} in {}{}", to_string(site.builder), site.config_path,
            std::ranges::count(layout.sites, &site) > 0 ? "" : ", which `output` will not reach"));
    if (found.sites.empty())
        reporter.say("found no MkDocs, Sphinx or mdBook site; assuming that the pages are in docs");

    Config config{.sources = infer_sources_folder(root, reporter.kinds(), files, layout.output),
                  .output = layout.output,
                  .languages = layout.languages};
    if (std::ranges::any_of(layout.sites, &Site::has_dark_palette))
        config.dark = DarkMode::automatic;
    if (const auto problem = output_pattern_problem(config)) {
        reporter.report({Severity::warning,
                         {},
                         fmt::format("this site calls for output = {}, but `output` {}",
                                     quote_string(config.output), problem->message),
                         "the default is written instead: edit it in figrender.toml"});
        config.output = Config().output;
    }
    return config;
}

std::string remote_lines(const SourceNeeds& needs) {
    std::string lines;
    for (const auto& [prefix, library] : needs.known_remotes)
        lines += fmt::format("{} = {}\n", quote_string(prefix), quote_string(library));
    for (const std::string& prefix : needs.unknown_remotes)
        lines += commented(
            quote_string(prefix) + " = " +
            quote_string("vendor/" + fs::path(prefix).parent_path().filename().string() + '/'));
    return lines;
}

std::string config_text(const Config& config, const SourceNeeds& needs, const std::string& pins) {
    const auto languages = transformed(config.languages, quote_string);
    std::string text =
        fmt::format("sources = {}\noutput = {}\nlanguages = [{}]\n", quote_string(config.sources),
                    quote_string(config.output), join(languages, ", "));
    if (config.dark == DarkMode::automatic)
        text += "dark = \"auto\"  # the site has a dark palette, and figures follow it\n";
    if (needs.has_gbk)
        text += "encoding = \"gb18030\"  # a guess, for the sources that are not UTF-8\n";
    text += "\n[plantuml]  # pins: any other version is refused, so that everyone renders alike\n" +
            pins;
    if (const std::string remotes = remote_lines(needs); !remotes.empty())
        text += "\n[plantuml.remote]  # URLs are never fetched; <name> is PlantUML's own copy\n" +
                remotes;
    for (const SourceKind* kind : needs.opt_ins)
        text += fmt::format("\n[{}]\nrender = true  # {} files are sources\n", kind->opt_in_table,
                            fmt::join(kind->extensions, " and "));
    for (const std::string& script : needs.scripts)
        text += '\n' + commented(generator_stanza(config, script));
    return text;
}

/// A .gitattributes pattern for every output.
std::string outputs_pattern(const Config& config) {
    std::string pattern = '/' + config.output;
    for (const std::string special : {"*", "?", "["})
        pattern = replace_all(pattern, special, '\\' + special);
    pattern = replace_all(pattern, "{dir}", "**");
    for (const std::string_view placeholder : {"{.lang}", "{_lang}", "{lang}"})
        pattern = replace_all(pattern, placeholder, "{name}");
    pattern = replace_all(replace_all(pattern, "{name}{name}", "{name}"), "{name}", "*");
    return pattern.find_first_of(" \t\"") == std::string::npos ? pattern : quote_string(pattern);
}

/// Appends, so that what the file holds is never at risk.
void add_git_attributes(const Project& project, Reporter& reporter) {
    const fs::path path = project.root() / ".gitattributes";
    const std::string present = project.files.read(path).value_or("");
    const std::string_view line_end = contains(present, "\r\n") ? "\r\n" : "\n";
    std::string added;
    for (const std::string& pattern :
         {outputs_pattern(project.config), fmt::format("/{}/**", lock_folder_name)}) {
        const std::string line = pattern + " text eol=lf linguist-generated";
        const auto is_same = [&](std::string_view other) { return words(other) == words(line); };
        if (std::ranges::none_of(split(present, '\n'), is_same))
            added += line + std::string(line_end);
    }
    if (added.empty())
        return;
    std::ofstream file(path, std::ios::app | std::ios::binary);
    file << (present.empty() || present.ends_with('\n') ? "" : line_end) << added;
    if (!file.flush())
        throw SetupError({path}, "cannot write this file", "add these lines to it:\n" + added);
    reporter.say(present.empty() ? "wrote .gitattributes" : "added to .gitattributes");
    reporter.add_written_file(path);
}

void offer_lines(std::string_view table, const std::string& lines, Reporter& reporter) {
    if (!lines.empty())
        reporter.say(fmt::format("you could add under [{}]:", table));
    for (const std::string_view line : words(lines, "\n"))
        reporter.say(fmt::format("  {}", line));
}

void say_next_steps(const Config& config, const SourceNeeds& needs, const EarlierTools& earlier,
                    Reporter& reporter) {
    std::vector<std::string> steps;
    if (needs.sources == 0) {
        const std::string& language = config.languages.back();
        steps.push_back(fmt::format("write a source for each language: {}/call.{}.puml becomes {}",
                                    config.sources, language,
                                    output_path(config, {"call", language})));
    }
    for (const std::string& prefix : needs.unknown_remotes)
        steps.push_back(fmt::format(
            "copy what is included from {} into the project, and map it under [plantuml.remote]",
            prefix));
    for (const std::string& script : needs.scripts)
        steps.push_back(fmt::format(
            "give {} a [[generator]] with the arguments that it takes, or list it under `exclude`",
            script));
    steps.emplace_back("run `figrender`, then `figrender lint`");
    for (const std::string& script : earlier.scripts)
        steps.push_back(
            fmt::format("stop running PlantUML from {}: figrender replaces that", script));
    steps.emplace_back("commit the SVGs, figrender.lock, figrender.toml and .gitattributes");
    steps.emplace_back("run `figrender check` in CI");
    reporter.say("next:");
    for (std::size_t i = 0; i < steps.size(); ++i)
        reporter.say(fmt::format("  {}. {}", i + 1, steps[i]));
}

} // namespace

int run_init(const Options& options, Reporter& reporter) {
    const FileTree files = root_to_set_up(FileTree(options.directory));
    const fs::path& root = files.root();
    reporter.set_root(root);
    const fs::path config_path = root / config_file_name;
    const bool is_new = !is_taken(files, config_path);
    const Project project{files, reporter.kinds(),
                          is_new ? infer_config(files, reporter)
                                 : parse_config(files.read(config_path).value_or(""))};
    fs::create_directories(root / project.config.sources);
    const EarlierTools earlier = find_earlier_tools(project, list_authored_files(files, "."));
    SourceNeeds needs = find_source_needs(project);
    std::erase_if(needs.scripts, [&](const std::string& script) {
        return std::ranges::count(earlier.scripts, script) > 0;
    });
    const std::string pins = pin_lines(project, earlier, reporter);

    if (is_new) {
        files.replace({{config_path, config_text(project.config, needs, pins)}});
        reporter.add_written_file(config_path);
        reporter.say(fmt::format("wrote figrender.toml: {} in {}, rendered in {} to {}",
                                 count_of(needs.sources, "source"), project.config.sources,
                                 join(project.config.languages, ", "), project.config.output));
    } else {
        reporter.say(fmt::format("left {} as it is", display_path(options.directory, config_path)));
        if (project.config.dark == DarkMode::none &&
            std::ranges::any_of(find_sites(files).sites, &Site::has_dark_palette))
            reporter.say("the site has a dark palette: you could add dark = \"auto\" at the top");
        offer_lines("plantuml", pins, reporter);
        offer_lines("plantuml.remote", remote_lines(needs), reporter);
        for (const SourceKind* kind : needs.opt_ins)
            offer_lines(kind->opt_in_table, "render = true", reporter);
    }
    add_git_attributes(project, reporter);
    say_next_steps(project.config, needs, earlier, reporter);
    return exit_fine;
}

} // namespace figrender
