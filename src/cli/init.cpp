#include "adopt/adoption.hpp"
#include "adopt/config_text.hpp"
#include "adopt/layout.hpp"
#include "base/containers.hpp"
#include "base/strings.hpp"
#include "cli/commands.hpp"
#include "cli/init_pins.hpp"
#include "site/theme_rules.hpp"

#include <fmt/format.h>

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

Config infer_config(const FileTree& root, const SiteSet& found,
                    const std::vector<std::string>& files, Reporter& reporter) {
    reporter.report(found.warnings);
    const SiteLayout layout =
        infer_layout(found.sites, files, sure_sources(reporter.kinds(), files));
    for (const Site& site : found.sites)
        reporter.say(fmt::format(
            "found {} in {}{}", to_string(site.builder), site.config_path,
            std::ranges::count(layout.sites, &site) > 0 ? "" : ", which `output` will not reach"));
    if (found.sites.empty())
        reporter.say("found no MkDocs, Sphinx, mdBook, VitePress or Docusaurus site");

    Config config{.sources = infer_sources_folder(root, reporter.kinds(), files, layout.output),
                  .output = layout.output,
                  .languages = layout.languages};
    if (std::ranges::any_of(layout.sites, &Site::has_dark_palette))
        config.dark = DarkMode::automatic;
    if (const auto problem = output_pattern_problem(config, config.output)) {
        reporter.report({Severity::warning,
                         {},
                         fmt::format("this site calls for output = {}, but `output` {}",
                                     quote_string(config.output), problem->message),
                         "the default is written instead: edit it in figrender.toml"});
        config.output = Config().output;
    }
    return config;
}

/// Appends, so that what the file holds is never at risk.
void add_git_attributes(const Project& project, const std::vector<std::string>& drawings,
                        Reporter& reporter) {
    const fs::path path = project.root() / ".gitattributes";
    const std::string present = project.files.read(path).value_or("");
    const std::string_view line_end = contains(present, "\r\n") ? "\r\n" : "\n";
    std::string added;
    for (const std::string& pattern : attribute_patterns(project.config, drawings)) {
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

/// `where` is empty, or such as " under [plantuml]".
void offer(std::string_view where, const std::string& lines, Reporter& reporter) {
    if (!lines.empty())
        reporter.say(fmt::format("you could add{}:", where));
    for (const std::string_view line : words(lines, "\n"))
        reporter.say(fmt::format("  {}", line));
}

void offer_additions(const Adoption& adoption, const SiteSet& found, const SourceNeeds& needs,
                     const std::string& pins, Reporter& reporter) {
    if (adoption.config.dark == DarkMode::none &&
        std::ranges::any_of(found.sites, &Site::has_dark_palette))
        reporter.say("the site has a dark palette: you could add dark = \"auto\" at the top");
    offer(" under [plantuml]", pins, reporter);
    offer(" under [plantuml.remote]", remote_lines(needs), reporter);
    for (const SourceKind* kind : needs.opt_ins)
        offer(fmt::format(" under [{}]", kind->opt_in_table), "render = true", reporter);
    for (const FolderConfig& folder : adoption.plan.folders)
        offer("", folder_stanza(folder), reporter);
    if (!adoption.plan.left_out.empty())
        reporter.say("with those, list under `exclude`: " +
                     join(transformed(adoption.plan.left_out, quote_string), ", "));
    for (const Proposal& proposal : adoption.proposals)
        offer("", proposal_text(proposal), reporter);
}

void offer_theme_rules(const Project& project, const SiteSet& found, Reporter& reporter) {
    if (project.config.dark != DarkMode::automatic)
        return;
    for (const Site& site : found.sites) {
        const std::string rules = missing_theme_rules(site, project.files);
        offer(fmt::format(" to a stylesheet {}, so that figures follow the page's palette",
                          place_of_stylesheet(site)),
              rules, reporter);
        if (contains(rules, ".svg"))
            reporter.say(
                fmt::format("that styles every SVG image; figrender's {} needs no such lines, and "
                            "styles only figures",
                            site.builder == SiteBuilder::sphinx ? "extension" : "plug-in"));
    }
}

void say_remarks(std::string_view heading, const std::vector<Remark>& remarks, Reporter& reporter) {
    constexpr std::size_t most_named = 3;
    if (!remarks.empty())
        reporter.say(heading);
    for (const auto& [subject, advice, paths] : remarks) {
        reporter.say(fmt::format("  {} {}", paths.size(), subject));
        if (advice.empty())
            continue;
        for (const std::string& path : std::span(paths).first(std::min(paths.size(), most_named)))
            reporter.say("    " + path);
        if (paths.size() > most_named)
            reporter.say(fmt::format("    and {} more", paths.size() - most_named));
        reporter.say("    hint: " + advice);
    }
}

void say_coverage(const Adoption& adoption, Reporter& reporter) {
    const Coverage& coverage = adoption.coverage;
    const std::size_t covered = count_paths(coverage.of_covered);
    const std::size_t figures = covered + count_paths(coverage.of_the_rest);
    const std::size_t bitmaps = adoption.shown.bitmaps.size();
    if (adoption.shown.pages > 0)
        reporter.say(fmt::format("found {} with {}{}", count_of(adoption.shown.pages, "page"),
                                 count_of(figures, "SVG figure"),
                                 bitmaps == 0 ? ""
                                              : ", and " + count_of(bitmaps, "other picture") +
                                                    " that figrender leaves alone"));
    say_remarks(fmt::format("covered: {} of {}", covered, figures), coverage.of_covered, reporter);
    say_remarks(fmt::format("not covered: {} of {}", figures - covered, figures),
                coverage.of_the_rest, reporter);
    say_remarks("to look at:", coverage.doubts, reporter);
    for (const auto& [state, remarks] :
         {std::pair{"covered", &coverage.of_covered}, {"not-covered", &coverage.of_the_rest}})
        for (const Remark& remark : *remarks)
            for (const std::string& path : remark.paths)
                reporter.add_figure({path, state, remark.subject});
}

void say_next_steps(const Config& config, const SourceNeeds& needs,
                    const std::vector<Proposal>& proposals, const EarlierTools& earlier,
                    Reporter& reporter) {
    std::vector<std::string> steps;
    if (needs.sources == 0 && proposals.empty()) {
        const std::string& language = config.languages.back();
        steps.push_back(fmt::format("write a source for each language: {}/call.{}.puml becomes {}",
                                    config.sources, language,
                                    naming_for(config, config.output).path_of({"call", language})));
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
    if (!config.folders.empty())
        steps.emplace_back("translate drawings with `figrender translate --to LANGUAGE`; until "
                           "then lint reports each as missing-twin");
    for (const Proposal& proposal : proposals)
        steps.push_back("see the [[generator]] that figrender.toml proposes: " + proposal.reason);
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
    const SiteSet found = find_sites(files);
    const std::vector<std::string> paths = list_authored_files(files, ".");
    const Adoption adoption = adopt({files, reporter.kinds(),
                                     is_new ? infer_config(files, found, paths, reporter)
                                            : parse_config(files.read(config_path).value_or(""))},
                                    is_new, found.sites, paths);
    const Project project{files, reporter.kinds(), adoption.config};
    if (project.config.folders.empty())
        fs::create_directories(root / project.config.sources);
    const EarlierTools earlier = find_earlier_tools(project, paths);
    SourceNeeds needs = find_source_needs(project);
    std::erase_if(needs.scripts, [&](const std::string& script) {
        return std::ranges::count(earlier.scripts, script) > 0;
    });
    const std::string pins = pin_lines(project, earlier, reporter);

    if (is_new) {
        files.replace(
            {{config_path, config_text(project.config, needs, adoption.proposals, pins)}});
        reporter.add_written_file(config_path);
        reporter.say(project.config.folders.empty()
                         ? fmt::format("wrote figrender.toml: {} in {}, rendered in {} to {}",
                                       count_of(needs.sources, "source"), project.config.sources,
                                       join(project.config.languages, ", "), project.config.output)
                         : fmt::format("wrote figrender.toml: {}, for {}",
                                       count_of(needs.sources, "source"),
                                       join(project.config.languages, ", ")));
    } else {
        reporter.say(fmt::format("left {} as it is", display_path(options.directory, config_path)));
        offer_additions(adoption, found, needs, pins, reporter);
    }
    add_git_attributes(project, adoption.drawings, reporter);
    offer_theme_rules(project, found, reporter);
    say_coverage(adoption, reporter);
    say_next_steps(project.config, needs, is_new ? adoption.proposals : std::vector<Proposal>(),
                   earlier, reporter);
    return exit_fine;
}

} // namespace figrender
