#include "base/diagnostic.hpp"

#include "base/strings.hpp"
#include "base/unicode.hpp"

#include <algorithm>
#include <numeric>

namespace figrender {
namespace {

Diagnostic as_setup(Diagnostic diagnostic) {
    diagnostic.is_setup = true;
    return diagnostic;
}

} // namespace

InputError::InputError(Location location, std::string message, std::string hint)
    : InputError({Severity::error, std::move(location), std::move(message), std::move(hint)}) {}

SetupError::SetupError(Diagnostic diagnostic)
    : Error(Diagnostics{as_setup(std::move(diagnostic))}) {}

SetupError::SetupError(Location location, std::string message, std::string hint)
    : SetupError({Severity::error, std::move(location), std::move(message), std::move(hint)}) {}

std::string_view to_string(Severity severity) {
    if (severity == Severity::error)
        return "error";
    return severity == Severity::warning ? "warning" : "note";
}

std::string to_string(const Location& location) {
    std::string text = location.path;
    if (location.line > 0)
        text += ':' + std::to_string(location.line);
    if (location.line > 0 && location.column > 0)
        text += ':' + std::to_string(location.column);
    return text;
}

bool has_errors(const Diagnostics& diagnostics) {
    return std::ranges::count(diagnostics, Severity::error, &Diagnostic::severity) > 0;
}

bool has_setup_errors(const Diagnostics& diagnostics) {
    return std::ranges::any_of(diagnostics, [](const Diagnostic& each) {
        return each.severity == Severity::error && each.is_setup;
    });
}

void add_new(Diagnostics& diagnostics, const Diagnostics& more) {
    for (const Diagnostic& each : more)
        if (std::find(diagnostics.begin(), diagnostics.end(), each) == diagnostics.end())
            diagnostics.push_back(each);
}

Location locate(std::string path, std::string_view text, std::size_t offset) {
    const std::string_view before = text.substr(0, offset);
    const std::size_t line_start = before.rfind('\n') + 1;
    return {std::move(path), static_cast<int>(std::count(before.begin(), before.end(), '\n')) + 1,
            static_cast<int>(to_code_points(before.substr(line_start)).size()) + 1};
}

std::size_t offset_of(std::string_view text, int line, int column) {
    std::size_t offset = 0;
    for (int i = 1; i < line; ++i)
        offset = std::min(text.find('\n', offset), text.size() - 1) + 1;
    for (int i = 1; i < column && offset < text.size(); ++i)
        next_code_point(text, offset);
    return offset;
}

std::string line_of(std::string_view text, int line) {
    const auto lines = split(text, '\n');
    if (line < 1 || static_cast<std::size_t>(line) > lines.size())
        return {};
    const std::string_view found = lines[static_cast<std::size_t>(line) - 1];
    return std::string(found.substr(0, found.find('\r')));
}

std::size_t edit_distance(std::u32string_view from, std::u32string_view to) {
    std::vector<std::size_t> row(to.size() + 1);
    std::iota(row.begin(), row.end(), 0);
    for (const char32_t letter : from) {
        std::size_t diagonal = row[0]++;
        for (std::size_t i = 1; i < row.size(); ++i) {
            const std::size_t replaced = diagonal + (letter == to[i - 1] ? 0 : 1);
            diagonal = row[i];
            row[i] = std::min({replaced, row[i] + 1, row[i - 1] + 1});
        }
    }
    return row.back();
}

std::optional<std::string> closest_word(std::string_view word,
                                        const std::vector<std::string>& candidates) {
    constexpr std::size_t longest_word = 100;
    const std::u32string wanted = to_code_points(to_lower(word)).substr(0, longest_word);
    std::optional<std::string> closest;
    std::size_t limit = std::min(wanted.size(), std::max<std::size_t>(2, wanted.size() / 3) + 1);
    for (const std::string& candidate : candidates) {
        if (const std::size_t distance = edit_distance(wanted, to_code_points(to_lower(candidate)));
            distance < limit) {
            limit = distance;
            closest = candidate;
        }
    }
    return closest;
}

std::string suggest(std::string_view word, const std::vector<std::string>& candidates) {
    constexpr std::size_t most_listed = 12;
    if (const auto closest = closest_word(word, candidates))
        return "did you mean '" + *closest + "'?";
    if (candidates.empty() || candidates.size() > most_listed)
        return {};
    return "expected one of: " + join(candidates, ", ");
}

} // namespace figrender
