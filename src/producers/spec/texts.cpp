#include "producers/spec/texts.hpp"

#include "producers/spec/values.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace figrender::spec {
namespace {

/// Calls `visit` with each text that was given, and with what it belongs to.
template <typename AnySpec, typename Visit>
void for_each_text(AnySpec& spec, const Visit& visit) {
    const auto offer = [&](auto& text, const std::string& owner) {
        if (text.is_given())
            visit(text, owner);
    };
    offer(spec.title, "title");
    offer(spec.description, "description");
    for (auto& style : spec.styles)
        offer(style.legend, "legend " + style.name);
    for (auto& layer : spec.layers)
        offer(layer.label, "layer");
    for (auto& box : spec.boxes) {
        offer(box.title, "box " + box.id);
        for (auto& line : box.lines)
            offer(line, "line " + box.id);
        for (auto& row : box.cells)
            for (auto& cell : row)
                offer(cell.text, "cell " + box.id);
    }
    for (auto& edge : spec.edges)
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

std::vector<WrittenText> written_texts(const Spec& spec, const std::string& path) {
    std::vector<WrittenText> written;
    for (const Text* text : all_texts(spec)) {
        for (std::size_t i = 0; i < text->phrases.size(); ++i) {
            const Phrase& phrase = text->phrases[i];
            if (!phrase.text.empty() && !phrase.is_stand_in)
                written.push_back({phrase.text,
                                   text->is_shared ? "" : spec.languages[i],
                                   {path, phrase.position.line, phrase.position.column}});
        }
    }
    return written;
}

Diagnostics missing_translations(const Spec& spec, std::size_t language) {
    const std::string& name = spec.languages[language];
    Diagnostics warnings;
    for (const Text* text : all_texts(spec))
        if (const Phrase& phrase = text->in(language); phrase.is_stand_in)
            warnings.push_back(
                {.severity = Severity::warning,
                 .location = {"", phrase.position.line, phrase.position.column},
                 .message = fmt::format("this text has no '{}' translation", name),
                 .hint = fmt::format("add `{0}: …`, write one string for all languages, or run "
                                     "`figrender translate --to {0}`",
                                     name),
                 .rule = "untranslated"});
    return warnings;
}

catalog::Labels labels_of(const Spec& spec, std::string_view source) {
    catalog::Labels labels;
    for_each_text(spec, [&](const Text& text, const std::string& owner) {
        const Phrase& phrase = text.in(0);
        if (awaits_translation(text))
            labels.push_back(
                {.offset = offset_of(source, phrase.position.line, phrase.position.column),
                 .text = phrase.text,
                 .context = owner,
                 .is_optional = !catalog::has_letters(phrase.text) ||
                                (text.is_id && catalog::is_one_ascii_word(phrase.text))});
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
        return std::pair(phrase->position.line, phrase->position.column);
    });
    for (std::size_t i = 0; i < phrases.size(); ++i) {
        phrases[i]->is_stand_in = false;
        if (messages[i])
            phrases[i]->text =
                as_string({Node::Kind::scalar, phrases[i]->position, messages[i]->translation},
                          "this translation");
    }
}

} // namespace figrender::spec
