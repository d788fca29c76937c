#include "producers/spec/reading/texts.hpp"

#include "base/pattern.hpp"
#include "base/strings.hpp"
#include "producers/prose.hpp"
#include "producers/spec/reading/limits.hpp"
#include "producers/spec/reading/values.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>

namespace figrender::spec {
namespace {

/// Calls `visit` with each text that was given, and with its context.
template <typename AnySpec, typename Visit>
void for_each_text(AnySpec& spec, const Visit& visit) {
    const auto offer = [&](auto& text, catalog::ContextWord word, const std::string& owner = {}) {
        if (text.is_given())
            visit(text, word.text() + (owner.empty() ? "" : ' ' + owner));
    };
    offer(spec.title, "title");
    offer(spec.description, "description");
    for (auto& style : spec.styles)
        offer(style.legend, "legend", style.name);
    for (auto& group : spec.groups)
        offer(group.label, group.is_band ? catalog::ContextWord("layer") : "group");
    for (auto& box : spec.boxes) {
        offer(box.title, "box", box.id);
        for (auto& line : box.lines)
            offer(line, "line", box.id);
        offer(box.matrix.corner, "corner", box.id);
        for (auto& headers : box.matrix.headers)
            for (auto& header : headers)
                offer(header, "header", box.id);
        for (auto& mark : box.matrix.marks)
            offer(mark.text, "mark", box.id);
        for (auto& dimension : box.matrix.dimensions)
            offer(dimension.label, "dimension", box.id);
        for (auto& row : box.matrix.cells)
            for (auto& cell : row)
                offer(cell.text, "cell", box.id);
    }
    for (auto* edges : {&spec.edges, &spec.cell_edges})
        for (auto& edge : *edges)
            offer(edge.label, "edge");
}

bool awaits_translation(const Text& text) {
    return !text.in(0).text.empty() && (text.is_shared || text.in(0).is_stand_in);
}

/// The parsers keep only where a value starts, so its formulas are looked for from there.
void locate_formulas(Phrase& phrase, std::string_view spec_text) {
    if (!contains(phrase.text, formula_opener))
        return;
    const IncludedFile* const file = phrase.position.file;
    const std::string_view source = file ? file->text : spec_text;
    std::size_t offset = offset_of(source, phrase.position.line, phrase.position.column);
    for (std::size_t at = 0; (at = phrase.text.find(formula_opener, at)) != std::string::npos;
         ++at, ++offset) {
        offset = source.find(formula_opener, offset);
        if (offset == std::string_view::npos)
            return;
        const Location place = locate("", source, offset);
        phrase.formulas.push_back({place.line, place.column, file});
    }
}

std::string prose_of_formula(const std::string& source) {
    static const Pattern words(R"(\\(?:text(?:rm|sf|bf|it)?|mbox)\s*\{([^{}\\]*)\})");
    std::string prose(not_prose);
    for (const Match& match : words.find_all(source))
        prose += std::string(match[1]) + std::string(not_prose);
    return prose;
}

} // namespace

std::vector<const Text*> all_texts(const Spec& spec) {
    std::vector<const Text*> texts;
    for_each_text(spec, [&](const Text& text, const std::string&) { texts.push_back(&text); });
    return texts;
}

RichText rich_text_of(const Phrase& phrase) {
    return phrase.has_markup ? read_markup(phrase) : RichText::plain(phrase.text);
}

Phrase at_cell(Phrase phrase, Point cell) {
    static const Pattern formula(R"((?s)<latex>.*?</latex>)");
    for (const auto& [name, axis] : {std::pair("{column}", x_axis), {"{row}", y_axis}}) {
        const std::string number = std::to_string(cell[axis]);
        // In x_{row}, and anywhere in a formula, one pair of braces serves both.
        const std::string braced = '{' + number + '}';
        if (phrase.has_markup && contains(phrase.text, name)) {
            phrase.text =
                formula.replace_in(phrase.text, [&, placeholder = name](const Match& match) {
                    return replace_all(match[0], placeholder, braced);
                });
            for (const std::string script : {"_", "^"})
                phrase.text = replace_all(phrase.text, script + name, script + braced);
        }
        phrase.text = replace_all(phrase.text, name, number);
    }
    return phrase;
}

void allow_markup(Spec& spec, std::string_view source) {
    for_each_text(spec, [&](Text& text, const std::string&) {
        for (Phrase& phrase : text.phrases) {
            phrase.has_markup = !text.is_id;
            locate_formulas(phrase, source);
            rich_text_of(at_cell(phrase, {}));
        }
    });
}

std::vector<WrittenFormula> formulas_in(const Spec& spec, std::size_t language) {
    std::vector<WrittenFormula> found;
    std::set<std::string> seen;
    const auto add = [&](const Phrase& phrase) {
        for (const RichText& part : rich_text_of(phrase).split_at_formulas()) {
            if (const int number = part.emphasis.front().formula;
                number > 0 && seen.insert(part.text).second) {
                found.push_back({part.text, phrase.position_of_formula(number)});
                enforce_limit(found.size(), limits::formulas, "formulas", found.back().position);
            }
        }
    };
    std::map<const Text*, const Mark*> marks;
    for (const Box& box : spec.boxes)
        for (const Mark& mark : box.matrix.marks)
            marks[&mark.text] = &mark;
    for (const Text* text : all_texts(spec)) {
        const Phrase& phrase = text->in(language);
        if (text == &spec.description || !contains(phrase.text, formula_opener))
            continue;
        if (!marks.contains(text)) {
            add(phrase);
            continue;
        }
        for (const Area& area : marks[text]->areas)
            for_each_cell(marks[text]->merges ? Area::of(area.first()) : area,
                          [&](Point cell) { add(at_cell(phrase, cell)); });
    }
    return found;
}

Location location_in_spec(const Phrase& phrase) {
    const Position position = in_spec(phrase.position);
    return {"", position.line, position.column};
}

std::string prose_of(const Phrase& phrase) {
    std::string prose;
    for (const Run& run : rich_text_of(phrase).runs())
        prose += run.emphasis.formula > 0 ? prose_of_formula(run.text)
                 : run.emphasis.is_code   ? std::string(not_prose)
                                          : run.text;
    return prose;
}

bool is_written_in(const Spec& spec, std::size_t language) {
    return std::ranges::any_of(all_texts(spec), [&](const Text* text) {
        return !text->is_shared && !text->in(language).is_stand_in;
    });
}

Diagnostics missing_translations(const Spec& spec, std::size_t language) {
    const std::string& name = spec.languages[language];
    const std::string hint =
        name == spec.first_language
            ? fmt::format("add `{}: …`; no catalog can give a spec the first of `languages`", name)
            : fmt::format("add `{0}: …`, write one string for all languages, or run `figrender "
                          "translate --to {0}`",
                          name);
    Diagnostics warnings;
    for (const Text* text : all_texts(spec))
        if (const Phrase& phrase = text->in(language); phrase.is_stand_in)
            warnings.push_back({.severity = Severity::warning,
                                .location = location_in_spec(phrase),
                                .message = fmt::format("this text has no '{}' translation", name),
                                .hint = hint,
                                .rule = "untranslated"});
    return warnings;
}

catalog::Labels labels_of(const Spec& spec, std::string_view source) {
    catalog::Labels labels;
    for_each_text(spec, [&](const Text& text, const std::string& context) {
        if (!awaits_translation(text))
            return;
        using Asked = catalog::Label::Asked;
        const Phrase& phrase = text.in(0);
        const Location place = location_in_spec(phrase);
        const Asked as_prose =
            catalog::has_letters(prose_of(at_cell(phrase, {}))) ? Asked::always : Asked::never;
        labels.push_back({.offset = offset_of(source, place.line, place.column),
                          .text = phrase.text,
                          .context = context,
                          .asked = text.is_id ? catalog::asked_as_name(phrase.text) : as_prose});
    });
    return catalog::in_order(std::move(labels));
}

void translate(Spec& spec, const Request& request, catalog::Translator& translator) {
    const catalog::Original original{request.path, std::string(request.text),
                                     labels_of(spec, request.text)};
    const auto messages = translator.look_up(original);
    std::vector<Phrase*> phrases;
    for_each_text(spec, [&](Text& text, const std::string&) {
        if (awaits_translation(text))
            phrases.push_back(&text.phrases.front());
    });
    std::ranges::stable_sort(phrases, {}, [](const Phrase* phrase) {
        return std::pair(in_spec(phrase->position).line, in_spec(phrase->position).column);
    });
    for (std::size_t i = 0; i < phrases.size(); ++i) {
        phrases[i]->is_stand_in = false;
        if (messages[i]) {
            phrases[i]->position = in_spec(phrases[i]->position);
            phrases[i]->formulas.clear();
            phrases[i]->text = as_string({.kind = Node::Kind::scalar,
                                          .position = phrases[i]->position,
                                          .text = messages[i]->translation,
                                          .has_escapes = !contains(phrases[i]->text, "\n")},
                                         "this translation");
        }
    }
}

} // namespace figrender::spec
