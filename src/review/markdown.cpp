// Users' text goes only into code spans and fences, where nothing is markup, a link or a mention.

#include "base/strings.hpp"
#include "base/unicode.hpp"
#include "review/report.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <span>

namespace figrender::review {
namespace {

constexpr std::size_t longest_summary = 60'000; // A GitHub comment holds 65,536 characters.
constexpr std::size_t most_listed = 20;
constexpr std::size_t longest_line = 300;

std::string one_line(std::string_view text) {
    std::u32string characters = to_code_points(text);
    std::ranges::replace_if(
        characters, [](char32_t c) { return c < ' '; }, U' ');
    return to_utf8(characters.substr(0, longest_line)) +
           (characters.size() > longest_line ? "…" : "");
}

/// A run of backticks that `text` does not contain.
std::string fence_for(std::string_view text, std::string fence) {
    while (contains(text, fence))
        fence += '`';
    return fence;
}

std::string code_span(std::string_view text) {
    const std::string line = one_line(text);
    const std::string fence = fence_for(line, "`");
    return fmt::format("{0}{1}{2}{1}{0}", fence, fence.size() > 1 ? " " : "", line);
}

std::string lines_for(const Edit& edit) {
    const bool is_words = edit.thing == Edit::Thing::label || edit.thing == Edit::Thing::element;
    const auto line = [&](char sign, const std::string& text) {
        return fmt::format("  {} {}{}\n", sign,
                           is_words ? "" : std::string(name_of(edit.thing)) + ' ', one_line(text));
    };
    const std::string before = describe(edit.before);
    const std::string after = describe(edit.after);
    if (before == after)
        return line('!', fmt::format("{} ({})", after, name_of(edit.action)));
    return (edit.before.exists ? line('-', before) : "") +
           (edit.after.exists ? line('+', after) : "");
}

std::string edit_lines(const std::vector<Edit>& edits) {
    std::string lines;
    for (const Edit& edit : std::span(edits).first(std::min(edits.size(), most_listed)))
        lines += lines_for(edit);
    if (edits.size() > most_listed)
        lines += fmt::format("    and {} more\n", edits.size() - most_listed);
    return lines;
}

std::string warning(std::string_view text, const std::vector<std::string>& names) {
    std::string line = fmt::format("\n> **Warning:** {}", text);
    for (std::size_t i = 0; i < std::min(names.size(), most_listed); ++i)
        line += (i == 0 ? " " : ", ") + code_span(names[i]);
    return line + (names.size() > most_listed ? ", …\n" : "\n");
}

std::string list_item(const Report& report, const Change& change) {
    std::string item = fmt::format(
        "- {}{}: {}\n", change.old_path.empty() ? "" : code_span(change.old_path) + " → ",
        code_span(change.path), describe(change));
    for (const std::string& problem : change.problems)
        item += "  - " + code_span(problem) + '\n';
    for (const auto& [text, label] : drift_of(report, change))
        item += "  - **Warning:** " + text + (label.empty() ? "" : ": " + code_span(label)) + '\n';
    const std::string labels = edit_lines(change.edits);
    if (!labels.empty())
        item += fmt::format("  {0}diff\n{1}  {0}\n", fence_for(labels, "```"), labels);
    return item;
}

} // namespace

std::string to_markdown(const Report& report) {
    std::string text = fmt::format("{}\n### {}\n\nCompared with {} ({:.12}).\n", report_marker,
                                   tally(report), code_span(report.revision), report.commit);
    if (const std::string notice = stale_notice(report); !notice.empty())
        text += warning(notice, report.stale_sources);
    if (!report.toolchain_changes.empty())
        text += warning("the tools changed:", report.toolchain_changes);
    if (!report.changes.empty())
        text += '\n';
    for (std::size_t left = report.changes.size(); const Change& change : report.changes) {
        const std::string item = list_item(report, change);
        if (text.size() + item.size() > longest_summary)
            return text + fmt::format("- and {} more in the full report\n", left);
        text += item;
        --left;
    }
    return text;
}

} // namespace figrender::review
