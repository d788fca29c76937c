#include "base/file.hpp"
#include "base/strings.hpp"
#include "producers/spec/reading/draft.hpp"
#include "producers/spec/reading/limits.hpp"

#include <fmt/format.h>

namespace figrender::spec {
namespace {

void note_origin(Node& node, const IncludedFile* file) {
    node.position.file = file;
    for (std::vector<Node>* children : {&node.keys, &node.items})
        for (Node& child : *children)
            note_origin(child, file);
}

std::string included_text(const Request& request, const std::string& path, Position named_at) {
    std::optional<std::string> text;
    try {
        text = request.read_file ? request.read_file(path) : std::nullopt;
    } catch (const InputError& error) {
        reject(named_at, fmt::format("cannot include {}: {}", path, error.what()),
               error.diagnostic().hint);
    }
    if (!text)
        reject(named_at, fmt::format("there is no file {} to include", path),
               "give its path from the folder of the file that includes it");
    return std::move(*text);
}

void include_styles(const Node& name, std::vector<std::string> chain, Draft& draft) {
    const std::string path =
        (fs::path(chain.back()).parent_path() / as_string(name, "a file's name"))
            .lexically_normal();
    if (std::ranges::count(chain, path) > 0)
        reject(
            name.position,
            fmt::format("the includes go round in a circle: {} -> {}", join(chain, " -> "), path),
            "remove this one, or move the styles that both need to a third file");
    enforce_limit(draft.spec.included.size() + 1, limits::includes, "includes", name.position);
    const auto file = std::make_shared<const IncludedFile>(IncludedFile{
        path, included_text(draft.request, path, name.position), in_spec(name.position)});
    draft.spec.included.push_back(file);
    Node root = read_document({file->text, path, syntax_of(path)});
    note_origin(root, file.get());
    chain.push_back(path);
    if (root.kind != Node::Kind::null)
        read_styles(Fields(root, "figure"), chain, draft);
}

void add_style(const Node& name, const Fields& fields, Draft& draft) {
    Style style{.name = as_string(name, "a style's name"),
                .fill = fields.colour("fill"),
                .stroke = fields.colour("stroke"),
                .ink = fields.colour("ink"),
                .dashed = fields.flag("dashed"),
                .legend = fields.text("legend", draft.request),
                .is_included = name.position.file != nullptr};
    std::vector<Style>& styles = draft.spec.styles;
    const auto index = static_cast<std::size_t>(
        std::ranges::find(styles, style.name, &Style::name) - styles.begin());
    if (style.name == "default")
        draft.spec.default_style = index;
    styles.resize(std::max(styles.size(), index + 1));
    styles[index] = std::move(style);
}

StyleUse first_use_of(const Spec& spec, std::size_t style) {
    const auto used_by = [&](const auto& things) {
        return std::ranges::any_of(things, [&](const auto& thing) { return thing.style == style; });
    };
    if (used_by(spec.boxes) || spec.default_style == style)
        return StyleUse::box;
    for (const Box& box : spec.boxes)
        if (std::ranges::any_of(box.matrix.cells, used_by) || used_by(box.matrix.marks))
            return StyleUse::cell;
    for (const Group& group : spec.groups)
        if (group.style == style)
            return group.is_band ? StyleUse::band : StyleUse::group;
    return used_by(spec.edges) || used_by(spec.cell_edges) ? StyleUse::edge : StyleUse::none;
}

} // namespace

void read_styles(const Fields& figure, const std::vector<std::string>& chain, Draft& draft) {
    if (const Node* names = figure.find("include"))
        for (const Node& name : names->one_or_more())
            include_styles(name, chain, draft);
    if (const Node* styles = figure.find("styles")) {
        require_kind(*styles, Node::Kind::map, "`styles`",
                     R"(write `name: {fill: "#EFE9FA"}` on each line)");
        for (std::size_t i = 0; i < styles->keys.size(); ++i) {
            add_style(styles->keys[i], Fields(styles->items[i], "style"), draft);
            enforce_limit(draft.spec.styles.size(), limits::styles, "styles", styles->position);
        }
    }
}

void settle_legend(Draft& draft) {
    bool has_entry = false;
    for (std::size_t index = 0; Style & style : draft.spec.styles) {
        style.use = first_use_of(draft.spec, index++);
        if (style.is_included && style.use == StyleUse::none)
            style.legend = {};
        has_entry |= style.legend.is_given();
    }
    if (draft.spec.legend && !has_entry)
        reject(draft.legend_position, "the legend would be empty",
               "give a style that the figure uses a `legend` text, or use another id for a box");
}

} // namespace figrender::spec
