#include "producers/spec/reading/texts.hpp"

#include "base/strings.hpp"
#include "producers/prose.hpp"
#include "producers/spec/reading/values.hpp"

#include <fmt/format.h>

#include <algorithm>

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
    for (auto& layer : spec.layers)
        offer(layer.label, "layer");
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

} // namespace

std::vector<const Text*> all_texts(const Spec& spec) {
    std::vector<const Text*> texts;
    for_each_text(spec, [&](const Text& text, const std::string&) { texts.push_back(&text); });
    return texts;
}

RichText rich_text_of(const Phrase& phrase) {
    return phrase.has_markup ? read_markup(phrase.text, phrase.position)
                             : RichText::plain(phrase.text);
}

Phrase at_cell(Phrase phrase, Point cell) {
    for (const auto& [name, axis] : {std::pair("{column}", x_axis), {"{row}", y_axis}}) {
        const std::string number = std::to_string(cell[axis]);
        // In x_{row}, one pair of braces serves both.
        if (phrase.has_markup)
            for (const std::string script : {"_", "^"})
                phrase.text = replace_all(phrase.text, script + name,
                                          fmt::format("{}{{{}}}", script, number));
        phrase.text = replace_all(phrase.text, name, number);
    }
    return phrase;
}

void allow_markup(Spec& spec) {
    for_each_text(spec, [](Text& text, const std::string&) {
        for (Phrase& phrase : text.phrases) {
            phrase.has_markup = !text.is_id;
            rich_text_of(at_cell(phrase, {}));
        }
    });
}

Location location_in_spec(const Phrase& phrase) {
    const Position position = in_spec(phrase.position);
    return {"", position.line, position.column};
}

std::string prose_of(const Phrase& phrase) {
    std::string prose;
    for (const Run& run : rich_text_of(phrase).runs())
        prose += run.emphasis.is_code ? std::string(not_prose) : run.text;
    return prose;
}

Diagnostics missing_translations(const Spec& spec, std::size_t language) {
    const std::string& name = spec.languages[language];
    Diagnostics warnings;
    for (const Text* text : all_texts(spec))
        if (const Phrase& phrase = text->in(language); phrase.is_stand_in)
            warnings.push_back(
                {.severity = Severity::warning,
                 .location = location_in_spec(phrase),
                 .message = fmt::format("this text has no '{}' translation", name),
                 .hint = fmt::format("add `{0}: …`, write one string for all languages, or run "
                                     "`figrender translate --to {0}`",
                                     name),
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
            phrases[i]->text =
                as_string({Node::Kind::scalar, phrases[i]->position, messages[i]->translation},
                          "this translation");
        }
    }
}

} // namespace figrender::spec
