#include "adopt/config_text.hpp"

#include "base/containers.hpp"
#include "base/glob.hpp"
#include "base/strings.hpp"
#include "project/unread_files.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace figrender {
namespace {

std::string commented(std::string_view lines) {
    return "# " + replace_all(lines, "\n", "\n# ") + '\n';
}

std::string list_of(const std::vector<std::string>& items) {
    return fmt::format("[\n    {},\n]", join(transformed(items, quote_string), ",\n    "));
}

/// A glob, as git writes them, for the outputs of `naming` in `language`. If that is empty, for
/// all.
std::string outputs_glob(const Naming& naming, const std::string& language) {
    std::string glob = naming.pattern_for(language);
    for (const std::string special : {"*", "?", "["})
        glob = replace_all(glob, special, '\\' + special);
    const bool is_plain = language == naming.plain_language;
    const auto or_any = [&](const std::string& text) { return language.empty() ? "{name}" : text; };
    glob = fill_in(glob, {{"{dir}", "**"},
                          {"{lang}", or_any(language)},
                          {"{.lang}", or_any(is_plain ? "" : '.' + language)},
                          {"{_lang}", or_any(is_plain ? "" : '_' + language)}});
    return replace_all(replace_all(glob, "{name}{name}", "{name}"), "{name}", "*");
}

} // namespace

std::string config_text(const Config& config, const SourceNeeds& needs,
                        const std::vector<Proposal>& proposals, const std::string& pins) {
    const auto languages = transformed(config.languages, quote_string);
    std::string text;
    if (config.folders.empty() || config.sources != Config().sources)
        text += fmt::format("sources = {}\n", quote_string(config.sources));
    text += fmt::format("output = {}\nlanguages = [{}]\n", quote_string(config.output),
                        join(languages, ", "));
    if (config.dark == DarkMode::automatic)
        text += "dark = \"auto\"  # the site has a dark palette, and figures follow it\n";
    if (needs.has_gbk)
        text += "encoding = \"gb18030\"  # a guess, for the sources that are not UTF-8\n";
    if (!config.exclude.empty())
        text += "# Copies of drawings, and sources whose outputs no page is known to "
                "show.\nexclude = " +
                list_of(config.exclude) + '\n';
    for (const FolderConfig& folder : config.folders)
        text += '\n' + folder_stanza(folder) + '\n';
    text += "\n[plantuml]  # pins: any other version is refused, so that everyone renders alike\n" +
            pins;
    if (const std::string remotes = remote_lines(needs); !remotes.empty())
        text += "\n[plantuml.remote]  # URLs are never fetched; <name> is PlantUML's own copy\n" +
                remotes;
    if (config.graphviz.render)
        text += "\n[graphviz]\nrender = true  # .dot and .gv files are sources\n";
    for (const std::string& script : needs.scripts)
        text += '\n' + commented(generator_stanza(*SourceFolders(config).around(script), script));
    for (const Proposal& proposal : proposals)
        text += '\n' + commented(proposal_text(proposal));
    return text;
}

std::string folder_stanza(const FolderConfig& folder) {
    std::vector<std::string> lines{"[[folder]]", "sources = " + quote_string(folder.sources)};
    if (!folder.language.empty())
        lines.push_back("language = " + quote_string(folder.language));
    if (folder.outputs.empty())
        lines.push_back("output = " + quote_string(folder.output));
    for (const auto& [language, pattern] : folder.outputs)
        lines.push_back(fmt::format("output.{} = {}", language, quote_string(pattern)));
    for (const auto& [language, globs] : folder.files_in)
        lines.push_back(fmt::format("files_in.{} = {}", language, list_of(globs)));
    return join(lines, "\n");
}

std::string proposal_text(const Proposal& proposal) {
    std::string text = "# " + proposal.reason + ".\n";
    if (contains(proposal.stanza, "{out_dir}"))
        text += "# Give it the arguments that make it write into {out_dir}.\n";
    if (!proposal.replaced.empty())
        text += fmt::format("# A kept drawing is never replaced, so first put this at the top of "
                            "the file:\n# exclude = [{}]\n",
                            join(transformed(proposal.replaced, quote_string), ", "));
    return text + proposal.stanza;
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

std::vector<std::string> attribute_patterns(const Config& config,
                                            const std::vector<std::string>& drawings) {
    std::vector<std::string> patterns;
    const auto add_unless_shared = [&](const std::string& glob) {
        if (std::ranges::any_of(
                drawings, [&](const std::string& drawing) { return matches_glob(glob, drawing); }))
            return false;
        const std::string pattern = glob.find_first_of(" \t\"") == std::string::npos
                                        ? '/' + glob
                                        : quote_string('/' + glob);
        if (std::ranges::count(patterns, pattern) == 0)
            patterns.push_back(pattern);
        return true;
    };
    const SourceFolders folders(config);
    for (const SourceFolder& folder : folders.all())
        if (!folder.naming.patterns.empty() || !add_unless_shared(outputs_glob(folder.naming, "")))
            for (const std::string& language : config.languages)
                add_unless_shared(outputs_glob(folder.naming, language));
    add_unless_shared(fmt::format("{}/**", lock_folder_name));
    return patterns;
}

} // namespace figrender
