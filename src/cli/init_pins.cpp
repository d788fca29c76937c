#include "cli/init_pins.hpp"

#include "base/strings.hpp"
#include "lock/survey.hpp"
#include "producers/reader.hpp"
#include "project/toolchain.hpp"

#include <fmt/format.h>

namespace figrender {
namespace {

/// Each version, with a file that names it.
using NamedVersions = std::map<std::string, std::string>;

Diagnostic other_version(const tools::Tool& tool, const std::string& version,
                         const std::string& file) {
    Diagnostic note{
        Severity::note, {file}, fmt::format("figures were made with {} {}", tool.title, version)};
    if (is_older(version, tool.oldest_version))
        note.hint = fmt::format("figrender drives {} and later, so their layouts will change",
                                tool.oldest_version);
    else
        note.hint = tools::setup_hint(
            tool.variable,
            fmt::format("to keep their layouts, write {} = \"{}\" under [plantuml] in "
                        "figrender.toml, and install it",
                        tool.pin_key, version));
    return note;
}

void warn_if_not_installable(const tools::Tool& tool, const std::string& version,
                             Reporter& reporter) {
    if (const auto nearest = tools::installable_instead_of(tool, version))
        reporter.report(
            {Severity::warning,
             {},
             fmt::format(
                 "`figrender setup` cannot get {} {}, so others will have to find it themselves",
                 tool.title, version),
             tools::setup_hint(tool.variable,
                               fmt::format("to pin the nearest that it can get, write {} = \"{}\" "
                                           "under [plantuml] in figrender.toml, and install it",
                                           tool.pin_key, *nearest))});
}

std::string pin_line(const ToolUse& use, const tools::Wish& wish, NamedVersions earlier,
                     Reporter& reporter) {
    const tools::Tool& tool = *use.tool;
    if (wish.is_pinned())
        return {};
    std::string version;
    try {
        version = use.try_out(tools::choose(tool, wish));
        warn_if_not_installable(tool, version, reporter);
    } catch (const Error& error) {
        reporter.report({Severity::warning,
                         {},
                         fmt::format("`{}` is not pinned: {}", tool.pin_key, error.what()),
                         tools::setup_hint(tool.variable, "install " + tool.title +
                                                              ", and get the line that pins it") +
                             " && figrender init"});
    }
    if (!wish.recorded.empty())
        earlier.emplace(wish.recorded, lock_folder_name);
    for (const auto& [other, file] : earlier)
        if (!is_same_release(tool.name, other, version))
            reporter.report(other_version(tool, other, file));
    return version.empty() ? "" : fmt::format("{} = {}\n", tool.pin_key, quote_string(version));
}

} // namespace

std::string pin_lines(const Project& project, const EarlierTools& earlier, Reporter& reporter) {
    const Toolchain recorded = recorded_toolchain(project.files);
    auto versions = earlier.versions;
    std::string lines;
    for (const ToolUse& use : tools_of(project.kinds, project.config))
        lines += pin_line(use, wish_for(*use.tool, project.config, recorded),
                          versions[use.tool->name], reporter);
    return lines;
}

} // namespace figrender
