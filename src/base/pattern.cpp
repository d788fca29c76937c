#include "base/pattern.hpp"

#include "base/handle.hpp"

#include <unicode/uregex.h>
#include <unicode/utext.h>

#include <stdexcept>

namespace figrender {
namespace {

/// In ICU's steps of about a millisecond, not by the clock. A search that runs out finds no more.
constexpr int search_step_limit = 2000;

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
    std::string blanked(text);
    for (const Match& match : find_all(text))
        blanked.replace(start_in(text, match[0]), match[0].size(), match[0].size(), ' ');
    return blanked;
}

std::vector<Match> Pattern::find_at_most(std::size_t count, std::string_view text) const {
    UErrorCode status = U_ZERO_ERROR;
    const auto subject = open_text(text, status);
    const Handle<URegularExpression, uregex_close> matcher(uregex_clone(compiled_.get(), &status));
    uregex_setUText(matcher.get(), subject.get(), &status);
    uregex_setTimeLimit(matcher.get(), search_step_limit, &status);
    std::vector<Match> matches;
    while (matches.size() < count && uregex_findNext(matcher.get(), &status))
        matches.push_back(current_match(matcher.get(), text, status));
    return matches;
}

} // namespace figrender
