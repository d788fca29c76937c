#include "base/calendar.hpp"

#include "base/language.hpp"
#include "base/unicode.hpp"

#include <unicode/dtfmtsym.h>

#include <algorithm>
#include <set>
#include <span>

namespace figrender {
namespace {

using Symbols = icu::DateFormatSymbols;

std::vector<std::string> as_strings(std::span<const icu::UnicodeString> names) {
    std::vector<std::string> strings;
    for (const icu::UnicodeString& name : names)
        if (!name.isEmpty())
            name.toUTF8String(strings.emplace_back());
    return strings;
}

std::vector<std::string> months_of(const Symbols& symbols, Symbols::DtWidthType width) {
    std::int32_t count = 0;
    const icu::UnicodeString* const names = symbols.getMonths(count, Symbols::STANDALONE, width);
    return as_strings({names, names + count});
}

std::vector<std::string> weekdays_of(const Symbols& symbols, Symbols::DtWidthType width) {
    std::int32_t count = 0;
    const icu::UnicodeString* const names = symbols.getWeekdays(count, Symbols::STANDALONE, width);
    std::vector<std::string> days = as_strings({names, names + count});
    std::rotate(days.begin(), days.begin() + 1, days.end()); // ICU starts on Sunday.
    return days;
}

/// Two letters, as PlantUML has them. That is too wide for Han, and may not tell the days apart.
std::vector<std::string> narrow_weekdays(const Symbols& symbols, const std::string& language) {
    std::vector<std::string> days = weekdays_of(symbols, Symbols::ABBREVIATED);
    for (std::string& day : days)
        day = to_utf8(to_code_points(day).substr(0, 2));
    const bool fits =
        !han_forms_of(language) && std::set(days.begin(), days.end()).size() == days.size();
    return fits ? days : weekdays_of(symbols, Symbols::NARROW);
}

/// For any other, ICU answers in the machine's language.
bool is_known(const icu::Locale& locale) {
    std::int32_t count = 0;
    const icu::Locale* const all = icu::Locale::getAvailableLocales(count);
    return std::any_of(all, all + count, [&](const icu::Locale& each) {
        return std::string_view(each.getLanguage()) == locale.getLanguage();
    });
}

} // namespace

CalendarNames calendar_names(const std::string& language) {
    const icu::Locale locale(canonical_language(language).c_str());
    UErrorCode status = U_ZERO_ERROR;
    const Symbols symbols(locale, status);
    if (U_FAILURE(status) || !is_known(locale))
        return {};
    return {narrow_weekdays(symbols, language), months_of(symbols, Symbols::WIDE),
            months_of(symbols, Symbols::ABBREVIATED)};
}

} // namespace figrender
