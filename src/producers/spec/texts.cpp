#include "producers/spec/texts.hpp"

namespace figrender::spec {

std::vector<const Text*> all_texts(const Spec& spec) {
    std::vector<const Text*> texts{&spec.title, &spec.description};
    for (const Style& style : spec.styles)
        texts.push_back(&style.legend);
    for (const Layer& layer : spec.layers)
        texts.push_back(&layer.label);
    for (const Box& box : spec.boxes) {
        texts.push_back(&box.title);
        for (const Text& line : box.lines)
            texts.push_back(&line);
        for (const auto& row : box.cells)
            for (const Cell& cell : row)
                texts.push_back(&cell.text);
    }
    for (const Edge& edge : spec.edges)
        texts.push_back(&edge.label);
    std::erase_if(texts, [](const Text* text) { return !text->is_given(); });
    return texts;
}

std::vector<WrittenText> written_texts(const Spec& spec, const std::string& path) {
    std::vector<WrittenText> written;
    for (const Text* text : all_texts(spec)) {
        for (std::size_t i = 0; i < text->phrases.size(); ++i) {
            const Phrase& phrase = text->phrases[i];
            if (!phrase.text.empty())
                written.push_back({phrase.text,
                                   text->is_shared ? "" : spec.languages[i],
                                   {path, phrase.position.line, phrase.position.column}});
        }
    }
    return written;
}

} // namespace figrender::spec
