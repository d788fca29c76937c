#include "base/language.hpp"
#include "base/pattern.hpp"
#include "base/strings.hpp"
#include "lint/rules.hpp"
#include "text/breaks.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>

namespace figrender::lint {
namespace {

/// Technical figures keep many terms as they are, so one word, or code, does not count.
bool is_prose(const catalog::Label& label) {
    static const Pattern two_words(R"((?:^|\s)\p{L}\p{Ll}+ \p{Ll}{2,}(?![\w(]))");
    return !label.is_optional() &&
           (count_cjk_letters(label.text) > 1 || two_words.find(label.text));
}

/// The first label of `copy` that is still as in `original`, if most of its prose is.
const catalog::Label* first_copied(const catalog::Labels& copy, const catalog::Labels& original) {
    std::set<std::string> texts;
    for (const catalog::Label& label : original)
        texts.insert(label.text);
    const auto is_copied = [&](const catalog::Label& label) { return texts.contains(label.text); };
    const auto is_copied_prose = [&](const catalog::Label& label) {
        return is_prose(label) && is_copied(label);
    };
    if (2 * std::ranges::count_if(copy, is_copied_prose) > std::ranges::count_if(copy, is_prose)) {
        // Chinese figures have English labels too, so a Chinese one tells best which is the copy.
        const auto cjk = std::ranges::find_if(copy, [&](const catalog::Label& label) {
            return is_copied_prose(label) && count_cjk_letters(label.text) > 0;
        });
        return &*(cjk != copy.end() ? cjk : std::ranges::find_if(copy, is_copied_prose));
    }
    constexpr int fewest_words = 3;
    const auto is_asked_for = [](const catalog::Label& label) { return !label.is_optional(); };
    const bool is_untouched = std::ranges::all_of(copy, is_copied) &&
                              std::ranges::count_if(copy, is_asked_for) >= fewest_words;
    return is_untouched ? &*std::ranges::find_if(copy, is_asked_for) : nullptr;
}

} // namespace

Diagnostics check_twin_language(const Subject& subject) {
    const auto& languages = subject.project.config.languages;
    Diagnostics findings = subject.recorded("twin-language"); // Of generators.
    for (const Twins& twins : find_twins(subject)) {
        for (std::size_t i = 0; i < twins.size(); ++i) {
            for (std::size_t j = 0; j < i && is_written_twin(twins[i]); ++j) {
                // Two forms of one language may well agree.
                if (!is_written_twin(twins[j]) ||
                    primary_language(languages[i]) == primary_language(languages[j]))
                    continue;
                // The later language is taken for the copy, unless the script says otherwise.
                const catalog::Label* label = first_copied(twins[i]->labels, twins[j]->labels);
                const auto fits = [&](const std::string& language) {
                    return han_forms_of(language).has_value() ==
                           (count_cjk_letters(label->text) > 0);
                };
                const bool is_reversed = label && fits(languages[i]) && !fits(languages[j]);
                const auto [copy, original] = is_reversed ? std::pair(j, i) : std::pair(i, j);
                label = first_copied(twins[copy]->labels, twins[original]->labels);
                if (label)
                    findings.push_back(twins[copy]->document->finding(
                        label->offset,
                        fmt::format("most of this {} twin's prose is still in {}", languages[copy],
                                    languages[original]),
                        fmt::format(
                            "translate it, or remove it and run `figrender translate --to {}`",
                            languages[copy])));
            }
        }
    }
    return findings;
}

} // namespace figrender::lint
