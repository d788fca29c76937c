#pragma once

#include <string>
#include <vector>

namespace figrender {

/// What the head of a calendar calls days and months.
struct CalendarNames {
    std::vector<std::string> weekdays; ///< From Monday. Each is as narrow as a day's column.
    std::vector<std::string> months;
    std::vector<std::string> short_months;
};

/// The Gregorian calendar's, from ICU. Nothing for a language that ICU does not know.
CalendarNames calendar_names(const std::string& language);

} // namespace figrender
