#include "base/language.hpp"
#include "base/strings.hpp"
#include "producers/drawn/kind.hpp"
#include "producers/drawn/labelled_picture.hpp"
#include "producers/markup_labels.hpp"
#include "svg/parse.hpp"
#include "typeset/flatten.hpp"

namespace figrender::drawn {
namespace {

bool is_drawn_text(const Node& holder) {
    return holder.name == "text" || holder.name == "foreignObject";
}

void add_prose(Wording& wording, std::string_view source, const Node& node) {
    if (!trim(node.text).empty())
        wording.prose.push_back(parsed_prose(source, node.extent.content_start, node.text));
    if (!is_one_of(node.local_name(), {"style", "script"}))
        for (const Node& child : node.children)
            if (!is_drawn_text(child))
                add_prose(wording, source, child);
}

class DrawnReader final : public Reader {
public:
    catalog::Labels labels(const SourceText& file, const std::string& language) const override {
        const std::string& own =
            file.language.empty() ? file.project.config.languages.front() : file.language;
        LabelledPicture picture(file.text, language.empty() ? own : language, own);
        if (file.fonts)
            picture.measure_rooms(*file.fonts, {canonical_language(own), ""});
        return picture.labels();
    }

    bool has_branch_for(std::string_view text, const std::string& language) const override {
        if (!contains(text, "systemLanguage"))
            return false;
        const Node root = svg::parse(text);
        bool is_found = false;
        svg::for_each_element(root, [&](const Node& element) {
            is_found |= typeset::is_for_language(element, language);
        });
        return is_found;
    }

    std::string drawn_text(const std::string& message) const override {
        return without_markup(message);
    }

    Wording wording(const SourceText& file) const override {
        const Node root = svg::parse(file.text);
        Wording found;
        for (const Node* holder : holders_in(root))
            if (is_drawn_text(*holder))
                add_prose(found, file.text, *holder);
        return found;
    }
};

} // namespace

const Reader& reader() {
    static const DrawnReader instance;
    return instance;
}

} // namespace figrender::drawn
