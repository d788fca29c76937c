// Signs that the languages of a figure have not changed together.

#include "base/language.hpp"
#include "base/pattern.hpp"
#include "base/strings.hpp"
#include "review/comparing/comparison.hpp"
#include "review/report.hpp"
#include "text/breaks.hpp"

#include <algorithm>

namespace figrender::review {
namespace {

bool changes_words(const Edit& edit) {
    if (edit.thing == Thing::label)
        return edit.action != Action::restyled && edit.action != Action::recoloured;
    return edit.before.exists != edit.after.exists &&
           !(edit.before.words + edit.after.words).empty();
}

/// The kinds of edit to arrows and elements that `own` has more of than `twin`.
std::vector<std::string> edits_lacking_in(const std::vector<Edit>& twin,
                                          const std::vector<Edit>& own) {
    std::map<std::string, int> surplus;
    for (const Edit& edit : own)
        if (edit.thing == Thing::arrow || edit.thing == Thing::element)
            ++surplus[describe(edit)];
    for (const Edit& edit : twin)
        --surplus[describe(edit)];
    std::vector<std::string> kinds;
    for (const auto& [kind, count] : surplus)
        if (count > 0)
            kinds.push_back(kind);
    return kinds;
}

/// An arrow or an element that brings its words has a warning of its own.
bool lacks_new_words(const std::vector<Edit>& twin, const std::vector<Edit>& own) {
    const auto is_of_label = [](const Edit& edit) {
        return edit.thing == Thing::label && changes_words(edit);
    };
    return std::ranges::any_of(own, is_of_label) && std::ranges::none_of(twin, is_of_label);
}

/// Words, and not a name or code, which is the same in every language.
bool is_prose(std::string_view text) {
    static const Pattern plain_words(R"(^\p{L}\p{Ll}+(?:[\s,.'?!-]+\p{L}*)*+$)");
    return has_cjk(text) || plain_words.find(text);
}

/// A label that has come to read as it does in the twin's language, and not in its own.
const Edit* fallen_back(const Change& change, const std::string& twin_language,
                        const std::vector<Edit>& twin) {
    const bool is_cjk = han_forms_of(change.language).has_value();
    const bool shares_script = is_cjk == han_forms_of(twin_language).has_value();
    const auto found = std::ranges::find_if(change.edits, [&](const Edit& edit) {
        const std::string& words = edit.after.words;
        if (!changes_words(edit) || !is_prose(words) ||
            (!shares_script && has_cjk(words) == is_cjk))
            return false;
        const bool has_lost_its_script =
            !shares_script && edit.before.exists && has_cjk(edit.before.text) == is_cjk;
        return has_lost_its_script || std::ranges::any_of(twin, [&](const Edit& other) {
                   return other.after.words == words &&
                          (!edit.before.exists || other.before.text != edit.before.text);
               });
    });
    return found == change.edits.end() ? nullptr : &*found;
}

} // namespace

std::vector<Drift> drift_of(const Report& report, const Change& change) {
    std::vector<Drift> drift;
    for (const Output& output : change.twins) {
        const auto twin = std::ranges::find(report.changes, output.path, &Change::path);
        if (twin != report.changes.end() && (!twin->before || !twin->after))
            continue;
        const std::vector<Edit> edits =
            twin == report.changes.end() ? std::vector<Edit>() : twin->edits;
        const std::string& language = output.id.language;
        const Edit* const untranslated = fallen_back(change, language, edits);
        if (untranslated)
            drift.push_back(
                {"a label seems to have fallen back to " + language, untranslated->after.words});
        if (const auto kinds = edits_lacking_in(edits, change.edits); !kinds.empty())
            drift.push_back({"it has edits that " + language + " lacks: " + join(kinds, ", ")});
        // Mending a translation leaves its source as it is.
        if (!untranslated && !change.is_from_catalog && lacks_new_words(edits, change.edits))
            drift.push_back({"its labels changed, but those in " + language + " did not"});
    }
    return drift;
}

} // namespace figrender::review
