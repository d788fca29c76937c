#pragma once

// Words that a PlantUML figure shows although no label of its source holds them. Their
// translations are not written into the source: PlantUML is told them as it draws.

#include "catalog/label.hpp"

#include <map>

namespace figrender::catalog {

// The `msgctxt` of each kind. The bridge knows them by the same names.
inline constexpr std::string_view weekday_context = "weekday";
inline constexpr std::string_view month_context = "month";
inline constexpr std::string_view short_month_context = "short month";
inline constexpr std::string_view c4_context = "C4";

/// Whether `context` is one of the calendar's.
bool is_calendar(std::string_view context);

/// What to draw, by kind and text. The kind of an element's name is "name".
using Swaps = std::map<std::pair<std::string, std::string>, std::string>;

/// Adds to a source's own `labels` the drawn names that none covers, as in `Buyer -> Shop`.
void append_undeclared_names(Labels& labels, std::string_view source);

/// The days and months above a Gantt chart, each with its usual translation into `language`.
Labels calendar_words(std::string_view source, const std::string& language);

/// Those of C4-PlantUML's legend and boundaries.
Labels c4_words(std::string_view source, const std::string& language);

/// Adds all three kinds to a source's own `labels`.
void append_added_words(Labels& labels, std::string_view source, const std::string& language);

/// It is placed at the start of its source, so that no edit moves its entry.
Label added_word(std::string_view context, std::string text);

/// A file of C4-PlantUML with its own words translated. Any other file stays as it is.
std::string translate_c4(std::string_view library, const Swaps& translations);

} // namespace figrender::catalog
