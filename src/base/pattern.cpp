#include "base/pattern.hpp"

#include "base/diagnostic.hpp"
#include "base/handle.hpp"
#include "base/strings.hpp"
#include "base/unicode.hpp"

#include <unicode/uregex.h>
#include <unicode/utext.h>

#include <stdexcept>

namespace figrender {
namespace {

/// Limits a search in ICU's steps, not by the clock. A step is about a millisecond, and a pattern
/// that takes time in proportion to its text needs far fewer than this.
std::int32_t step_limit(std::string_view text) {
    return static_cast<std::int32_t>(2000 + text.size() / 50);
}

/// Each turn of a loop such as `(?:a|b)*` takes some of ICU's stack. ICU ignores a limit of
/// 1 << 30 or more, and keeps its own 8 MB.
constexpr std::int32_t stack_limit = 1 << 28;

Handle<UText, utext_close> open_text(std::string_view text, UErrorCode& status) {
    return Handle<UText, utext_close>(
        utext_openUTF8(nullptr, text.data(), static_cast<std::int64_t>(text.size()), &status));
}

Match current_match(URegularExpression* matcher, std::string_view text, UErrorCode& status) {
    std::vector<std::string_view> groups;
    for (int group = 0; group <= uregex_groupCount(matcher, &status); ++group) {
        const std::int64_t start = uregex_start64(matcher, group, &status);
        const std::int64_t end = uregex_end64(matcher, group, &status);
        groups.push_back(start < 0 ? std::string_view() : text.substr(start, end - start));
    }
    return Match(std::move(groups));
}

} // namespace

std::string_view Match::first_group() const {
    for (std::size_t group = 1; group < groups_.size(); ++group)
        if (!groups_[group].empty())
            return groups_[group];
    return {};
}

Pattern::Pattern(const std::string& expression) {
    UErrorCode status = U_ZERO_ERROR;
    const auto text = open_text(expression, status);
    compiled_.reset(uregex_openUText(text.get(), UREGEX_UNIX_LINES, nullptr, &status),
                    uregex_close);
    if (U_FAILURE(status))
        throw std::logic_error(std::string(u_errorName(status)) + " in " + expression);
}

Match Pattern::find(std::string_view text) const {
    auto matches = find_at_most(1, text);
    return matches.empty() ? Match() : std::move(matches.front());
}

std::vector<Match> Pattern::find_all(std::string_view text) const {
    return find_at_most(text.size() + 1, text);
}

std::string Pattern::blank_in(std::string_view text) const {
    return replace_in(text, [](const Match& match) { return std::string(match[0].size(), ' '); });
}

std::string Pattern::replace_in(std::string_view text,
                                const std::function<std::string(const Match&)>& replacement) const {
    std::string replaced;
    std::size_t copied = 0;
    for (const Match& match : find_all(text)) {
        replaced.append(text, copied, start_in(text, match[0]) - copied).append(replacement(match));
        copied = end_in(text, match[0]);
    }
    return replaced.append(text, copied);
}

std::vector<Match> Pattern::find_at_most(std::size_t count, std::string_view text) const {
    UErrorCode status = U_ZERO_ERROR;
    const auto subject = open_text(text, status);
    const Handle<URegularExpression, uregex_close> matcher(uregex_clone(compiled_.get(), &status));
    uregex_setUText(matcher.get(), subject.get(), &status);
    uregex_setTimeLimit(matcher.get(), step_limit(text), &status);
    uregex_setStackLimit(matcher.get(), stack_limit, &status);
    std::vector<Match> matches;
    while (matches.size() < count && uregex_findNext(matcher.get(), &status))
        matches.push_back(current_match(matcher.get(), text, status));
    if (U_FAILURE(status)) {
        constexpr std::size_t bytes_quoted = 40;
        throw InputError({},
                         "cannot make out the text that starts with " +
                             quote_string(repair_utf8(text.substr(0, bytes_quoted))) + " (" +
                             u_errorName(status) + ')',
                         "if it is one very long line, split it or move it to a file of its own");
    }
    return matches;
}

} // namespace figrender
