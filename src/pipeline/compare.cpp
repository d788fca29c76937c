#include "pipeline/compare.hpp"

#include "base/hash.hpp"
#include "base/strings.hpp"
#include "base/unicode.hpp"
#include "project/toolchain.hpp"
#include "text/font_set.hpp"
#include "tools/tool.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace figrender {
namespace {

std::string around(const std::string& text, const Location& at) {
    constexpr std::size_t reach = 40;
    const std::u32string line = to_code_points(line_of(text, at.line));
    const std::size_t start =
        std::min(line.size(), std::max(static_cast<std::size_t>(at.column), reach) - reach);
    return (start > 0 ? "…" : "") + to_utf8(line.substr(start, 2 * reach)) +
           (line.size() > start + 2 * reach ? "…" : "");
}

std::optional<Diagnostic> first_difference(const Project& project, const Output& output,
                                           const std::string& svg) {
    const auto existing = project.files.read(output.path);
    if (!existing)
        return Diagnostic{.location = {output.path}, .message = "this output is missing"};
    const std::string kept = normalise_line_ends(*existing);
    if (kept == normalise_line_ends(svg))
        return std::nullopt;
    const auto offset =
        std::mismatch(kept.begin(), kept.end(), svg.begin(), svg.end()).first - kept.begin();
    const Location at = locate(output.path, kept, static_cast<std::size_t>(offset));
    return Diagnostic{
        .location = at,
        .message = fmt::format(
            "a new render differs, first at byte {}\nin the project: {}\nrendered now:   {}",
            offset + 1, around(kept, at), around(svg, at))};
}

std::string way_back(const Toolchain& recorded, const Toolchain& now) {
    for (const tools::Tool* tool : tools::all_tools())
        if (recorded.contains(tool->name) && now.contains(tool->name) &&
            !is_same_release(tool->name, recorded.at(tool->name), now.at(tool->name)))
            return tools::setup_hint(tool->variable, "install the recorded one");
    return "use the recorded one";
}

} // namespace

Diagnostics compare_with_project(const Project& project, const Figure& figure, const Render& render,
                                 const FontSet& fonts) {
    Diagnostics mismatches;
    for (const RenderedOutput& rendered : render.outputs)
        if (auto difference = first_difference(project, rendered.output, rendered.svg))
            mismatches.push_back(std::move(*difference));
    for (const Output& output : figure.outputs)
        if (std::none_of(render.outputs.begin(), render.outputs.end(),
                         [&](const RenderedOutput& each) { return each.output.id == output.id; }))
            mismatches.push_back(
                {.location = {output.path}, .message = "a new render does not make this output"});
    if (mismatches.empty())
        return mismatches;

    // Records from before each font had its own entry name the whole set.
    Toolchain now = render.toolchain;
    now["fonts"] = fonts.fingerprint();
    const Toolchain recorded = figure.record ? figure.record->toolchain : Toolchain();
    const std::string changes = join(toolchain_changes(recorded, now), "; ");
    const std::string force = "`figrender build --force " + shell_quote(figure.source.id) + '`';
    std::string hint;
    if (figure.stale)
        hint = fmt::format("the figure is stale ({}); run `{}`", figure.stale->reason,
                           command_to_mend(figure));
    else if (!changes.empty())
        hint = fmt::format("the toolchain differs: {}. Move to this one with {}, or {}", changes,
                           force, way_back(recorded, now));
    else if (figure.source.kind->runs_a_program)
        hint = "the toolchain is the same, so the generator is not deterministic or reads a file "
               "that `inputs` does not list";
    else
        hint =
            "the toolchain is the same, so the output and its record were changed by hand; run " +
            force;
    for (Diagnostic& diagnostic : mismatches) {
        diagnostic.hint = hint;
        diagnostic.rule = "mismatch";
        diagnostic.is_setup = !figure.stale && !changes.empty();
    }
    return mismatches;
}

} // namespace figrender
