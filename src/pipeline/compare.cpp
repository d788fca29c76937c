#include "pipeline/compare.hpp"

#include "base/hash.hpp"
#include "base/strings.hpp"
#include "base/unicode.hpp"

#include <fmt/core.h>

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

std::optional<Diagnostic> first_difference(const Project& project, const Output& output) {
    const auto existing = read_file(project.root / output.path);
    if (!existing)
        return Diagnostic{.location = {output.path}, .message = "this output is missing"};
    const std::string kept = normalise_line_ends(*existing);
    if (kept == output.svg)
        return std::nullopt;
    const auto offset =
        std::mismatch(kept.begin(), kept.end(), output.svg.begin(), output.svg.end()).first -
        kept.begin();
    const Location at = locate(output.path, kept, static_cast<std::size_t>(offset));
    return Diagnostic{
        .location = at,
        .message = fmt::format(
            "a new render differs, first at byte {}\nin the project: {}\nrendered now:   {}",
            offset + 1, around(kept, at), around(output.svg, at))};
}

std::string toolchain_changes(const Toolchain& recorded, const Toolchain& now) {
    std::vector<std::string> changes;
    for (const auto& [part, version] : now)
        if (recorded.contains(part) && recorded.at(part) != version)
            changes.push_back(fmt::format("{} was {} and is {} here",
                                          part == "revision" ? "figrender's render revision" : part,
                                          recorded.at(part), version));
    return join(changes, "; ");
}

} // namespace

std::optional<Mismatch> compare_with_project(const Project& project, const Figure& figure,
                                             const Rendered& rendered) {
    Mismatch mismatch;
    for (const Output& output : rendered.outputs)
        if (auto difference = first_difference(project, output))
            mismatch.diagnostics.push_back(std::move(*difference));
    for (const std::string& path : figure.outputs)
        if (std::none_of(rendered.outputs.begin(), rendered.outputs.end(),
                         [&](const Output& output) { return output.path == path; }))
            mismatch.diagnostics.push_back(
                {.location = {path}, .message = "a new render does not make this output"});
    if (mismatch.diagnostics.empty())
        return std::nullopt;

    const std::string changes =
        figure.record ? toolchain_changes(figure.record->toolchain, rendered.toolchain) : "";
    const std::string force = "`figrender build --force " + shell_quote(figure.source.path) + '`';
    std::string hint;
    if (figure.stale)
        hint = fmt::format("the figure is stale ({}); run `{}`", figure.stale->reason,
                           command_to_mend(figure));
    else if (!changes.empty())
        hint = fmt::format(
            "the toolchain differs: {}. Use the recorded one, or move to this one with {}", changes,
            force);
    else if (figure.source.generator)
        hint = "the toolchain is the same, so the generator is not deterministic or reads a file "
               "that `inputs` does not list";
    else
        hint =
            "the toolchain is the same, so the output and its record were changed by hand; run " +
            force;
    mismatch.toolchain_differs = !figure.stale && !changes.empty();
    for (Diagnostic& diagnostic : mismatch.diagnostics) {
        diagnostic.hint = hint;
        diagnostic.rule = "mismatch";
    }
    return mismatch;
}

} // namespace figrender
