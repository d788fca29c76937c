#include "producers/reader.hpp"

#include "base/strings.hpp"
#include "producers/markup_labels.hpp"
#include "svg/parse.hpp"

namespace figrender::drawn {
namespace {

using svg::Node;

bool is_drawn_text(const Node& holder) {
    return holder.name == "text" || holder.name == "foreignObject";
}

/// Collects the elements that hold words, but not those that only stand in for an HTML label.
void find_holders(const Node& parent, std::vector<const Node*>& holders) {
    for (const Node& child : parent.children) {
        if (svg::needs_extension(child))
            continue;
        if (is_label_holder(child))
            holders.push_back(&child);
        if (parent.name == "switch" && child.name == "foreignObject")
            return;
        find_holders(child, holders);
    }
}

std::vector<const Node*> holders_in(const Node& root) {
    std::vector<const Node*> holders;
    find_holders(root, holders);
    return holders;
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
    catalog::Labels labels(const SourceText& file, const std::string& /*language*/) const override {
        const Node root = svg::parse(file.text);
        catalog::Labels all;
        for (const Node* holder : holders_in(root)) {
            const catalog::ContextWord context = is_drawn_text(*holder) ? catalog::text_context
                                                 : holder->name == "title"
                                                     ? catalog::ContextWord("title")
                                                     : "desc";
            for (catalog::Label& label : markup_labels(file.text, *holder, context.text())) {
                if (!is_drawn_text(*holder))
                    label.asked = catalog::Label::Asked::never;
                all.push_back(std::move(label));
            }
        }
        return catalog::in_order(std::move(all));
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
