#include "producers/drawn/pieces.hpp"

#include "base/containers.hpp"
#include "base/pattern.hpp"
#include "base/strings.hpp"
#include "producers/markup_labels.hpp"
#include "text/breaks.hpp"

#include <fmt/format.h>

namespace figrender::drawn {
namespace {

using catalog::Label;
using svg::Node;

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

std::string kind_of(const Label& label) {
    return label.context.substr(0, label.context.find(' '));
}

/// Pieces of CJK have no space between them, but their translations may be words.
std::string joint_between(std::string_view left, std::string_view right, const std::string& joint,
                          bool was_cjk) {
    return joint.empty() && was_cjk && !has_cjk(left) && !has_cjk(right) ? " " : joint;
}

std::string join_translations(const std::vector<std::string>& originals, std::vector<Part> parts,
                              const std::vector<std::string>& translations) {
    static const Pattern line_break(R"(<br\s*/>)");
    // Each line of a piece is a part. Its translation may have left the last ones out.
    std::vector<std::string_view> texts;
    for (std::size_t i = 0; i < originals.size(); ++i) {
        auto lines = split(translations[i], '\n');
        lines.resize(std::max(lines.size(), split(originals[i], '\n').size()));
        append(texts, lines);
    }
    if (texts.size() != parts.size())
        parts.assign(texts.size(), {parts.size() < 2 && originals.size() > 1 ? " " : "\n"});
    const bool was_cjk = has_cjk(join(originals, ""));
    std::string whole;
    for (std::size_t i = 0; i < texts.size(); ++i) {
        if (i > 0)
            whole += joint_between(texts[i - 1], texts[i], parts[i].joint, was_cjk);
        if (parts[i].start_tag.empty() || texts[i].empty())
            whole += texts[i];
        else
            whole += fmt::format("{}{}</tspan>", parts[i].start_tag, texts[i]);
    }
    return line_break.replace_in(trim(whole), [](const Match&) { return "\n"; });
}

} // namespace

std::vector<const Node*> holders_in(const Node& root) {
    std::vector<const Node*> holders;
    find_holders(root, holders);
    return holders;
}

Pieces::Pieces(const Node& root, std::string_view source) {
    for (const Node* holder : holders_in(root)) {
        const bool is_drawn = is_one_of(holder->name, {"text", "foreignObject"});
        for (Label& piece : markup_labels(source, *holder,
                                          is_drawn ? catalog::text_context.text() : holder->name)) {
            if (!is_drawn)
                piece.asked = Label::Asked::never;
            ++uses_[{piece.text, piece.context}];
            pieces_.push_back(std::move(piece));
        }
    }
    pieces_ = catalog::in_order(std::move(pieces_));
}

void Pieces::complete(Label& label, std::size_t start, std::size_t end, std::vector<Part> parts) {
    label.offset = start;
    label.size = std::max(start, end) - start;
    auto piece = std::ranges::partition_point(
        pieces_, [&](const Label& each) { return each.offset + each.size <= start; });
    for (; start < end && piece != pieces_.end() && piece->offset < end; ++piece)
        if (kind_of(*piece) == label.context)
            label.pieces.push_back(*piece);
    if (!label.pieces.empty()) {
        label.offset = label.pieces.front().offset;
        label.size = label.pieces.back().offset + label.pieces.back().size - label.offset;
    }
    if (label.pieces.size() == 1 && label.pieces.front().text == label.text)
        label.context = label.pieces.front().context;
    else if (const int uses = ++uses_[{label.text, label.context}]; uses > 1)
        label.context += fmt::format(" #{}", uses);
    label.join = std::bind_front(join_translations, transformed(label.pieces, &Label::text),
                                 std::move(parts));
}

} // namespace figrender::drawn
