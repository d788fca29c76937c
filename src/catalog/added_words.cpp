#include "catalog/added_words.hpp"

#include "base/calendar.hpp"
#include "base/pattern.hpp"
#include "base/strings.hpp"
#include "syntax/escape.hpp"
#include "syntax/scanner.hpp"

#include <set>

namespace figrender::catalog {

bool is_calendar(std::string_view context) {
    return is_one_of(context, {weekday_context, month_context, short_month_context});
}

Label added_word(std::string_view context, std::string text) {
    // C4 passes its words through the preprocessor and into a table.
    const syntax::Surroundings place{context == c4_context ? "\"'()[]|;," : ""};
    return {.text = std::move(text),
            .context = std::string(context),
            .is_swapped = true,
            .is_added = true,
            .write = [place](std::string_view translation) {
                return syntax::escape_label(translation, "", place);
            }};
}

void append_undeclared_names(Labels& labels, std::string_view source) {
    static const Pattern path(R"(^(\w+(?:\.\w+)*)(?:::.*)?$)");
    static const Pattern not_drawn(R"(^(?:\*\w*|H\*?)$|\$)");
    const syntax::Skeleton skeleton = syntax::read_skeleton(source);
    std::set<std::string> known(skeleton.aliases.begin(), skeleton.aliases.end());
    for (const Label& label : labels)
        if (label.is_name || label.is_swapped)
            known.insert(label.text);

    const auto add = [&](std::string_view name) {
        if (not_drawn.find(name) || !known.emplace(name).second)
            return;
        Label& label = labels.emplace_back(added_word(verbatim_context, std::string(name)));
        label.offset = start_in(source, name);
        label.is_name = true;
        label.is_bare_name = true;
        label.is_optional = is_one_ascii_word(name) || !has_letters(name);
    };
    // `shop.Order` is drawn as `Order`, in a package `shop`.
    for (const syntax::TextSpan& span : skeleton.mentions)
        for (const std::string_view part :
             words(path.find(source.substr(span.offset, span.size))[1], "."))
            add(part);
    for (const syntax::TextSpan& span : skeleton.texts)
        if (span.role == syntax::Role::name)
            add(source.substr(span.offset, span.size));
}

Labels calendar_words(std::string_view source, const std::string& language) {
    static const Pattern gantt(R"((?m)^\s*@startgantt)");
    static const Pattern date(R"((?im)^[ \t]*project\s+starts\b|\d{4}\D\d\d?\D\d)");
    static const Pattern setting(R"((?im)^\s*language\s+(\w+)\s*$)");
    if (!gantt.find(source))
        return {};
    const std::string code = syntax::without_comments(source);
    const Match own_language = setting.find(code);
    // A chart with no dates only numbers its days, and one may choose its language for itself.
    if (!date.find(code) || (own_language && contains(code, "$figrender_lang")))
        return {};

    const CalendarNames own = calendar_names(own_language ? to_lower(own_language[1]) : "en");
    const CalendarNames usual = calendar_names(language);
    Labels labels;
    for (const auto& [context, names] : {std::pair(weekday_context, &CalendarNames::weekdays),
                                         {month_context, &CalendarNames::months},
                                         {short_month_context, &CalendarNames::short_months}}) {
        for (std::size_t i = 0; i < (own.*names).size(); ++i) {
            labels.push_back(added_word(context, (own.*names)[i]));
            if (i < (usual.*names).size())
                labels.back().usual_translation = (usual.*names)[i];
        }
    }
    return labels;
}

void append_added_words(Labels& labels, std::string_view source, const std::string& language) {
    append_undeclared_names(labels, source);
    for (const Labels& more : {calendar_words(source, language), c4_words(source, language)})
        labels.insert(labels.end(), more.begin(), more.end());
}

} // namespace figrender::catalog
