#include "producers/plantuml/reading/added_words.hpp"

#include "base/calendar.hpp"
#include "base/pattern.hpp"
#include "base/strings.hpp"
#include "producers/plantuml/reading/escape.hpp"
#include "producers/plantuml/reading/scanner.hpp"

#include <algorithm>

namespace figrender::plantuml {

catalog::Label added_word(const std::string& context, std::string text) {
    // C4 passes its words through the preprocessor and into a table.
    const Surroundings place{c4_context == context ? "\"'()[]|;," : ""};
    return {.text = std::move(text),
            .context = context,
            .kind = catalog::Label::Kind::added_word,
            .write = [place](std::string_view translation) {
                return escape_label(translation, "", place);
            }};
}

catalog::Labels calendar_words(std::string_view source, const Skeleton& skeleton,
                               const std::string& language) {
    static const Pattern date(R"((?im)^[ \t]*project\s+starts\b|\d{4}\D\d\d?\D\d)");
    static const Pattern setting(R"((?im)^\s*language\s+(\w+)\s*$)");
    if (std::ranges::count(skeleton.diagrams, "gantt", &Diagram::type) == 0)
        return {};
    const std::string code = without_comments(source);
    const Match own_language = setting.find(code);
    // A chart with no dates only numbers its days, and one may choose its language for itself.
    if (!date.find(code) || (own_language && contains(code, "$figrender_lang")))
        return {};

    const CalendarNames own = calendar_names(own_language ? to_lower(own_language[1]) : "en");
    const CalendarNames usual = calendar_names(language);
    catalog::Labels labels;
    for (const auto& [context, names] :
         {std::pair(catalog::weekday_context, &CalendarNames::weekdays),
          {catalog::month_context, &CalendarNames::months},
          {catalog::short_month_context, &CalendarNames::short_months}}) {
        for (std::size_t i = 0; i < (own.*names).size(); ++i) {
            labels.push_back(added_word(context.text(), (own.*names)[i]));
            if (i < (usual.*names).size())
                labels.back().usual_translation = (usual.*names)[i];
        }
    }
    return labels;
}

} // namespace figrender::plantuml
