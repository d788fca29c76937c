#include "producers/spec/reading/parse.hpp"

#include "base/pattern.hpp"
#include "base/strings.hpp"
#include "producers/reader.hpp"
#include "producers/spec/reading/draft.hpp"
#include "producers/spec/reading/limits.hpp"
#include "producers/spec/reading/texts.hpp"
#include "svg/names.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace figrender::spec {
namespace {

constexpr const char* rows_example = "write rows: [[a, b], [c, ~]]";

void limit_drawn_text(const Spec& spec) {
    const std::vector<const Text*> texts = all_texts(spec);
    for (std::size_t language = 0; language < spec.languages.size(); ++language) {
        std::size_t bytes = 0;
        for (const Text* text : texts) {
            const Phrase& phrase = text->in(language);
            bytes += phrase.text.size();
            enforce_limit(bytes, limits::drawn_bytes, "bytes of text", phrase.position);
        }
    }
}

void read_width(const Node& node, Spec& spec) {
    const auto width = parse_number(as_string(node, "`width`"));
    if (!width || *width < limits::least_width || *width > limits::most_width)
        reject(node.position, fmt::format("`width` cannot be '{}'", node.text),
               fmt::format("write a number of pixels from {} to {}, with no unit",
                           limits::least_width, limits::most_width));
    spec.width = static_cast<int>(*width);
    spec.width_position = node.position;
}

/// The cells in which one id is written.
struct Occurrences {
    std::string id;
    Area area;
    std::size_t layer = 0;
    Position first;
    Position last;
    int count = 0;
};

struct Placed {
    std::vector<Occurrences> ids; ///< In reading order.
    std::map<std::string, std::size_t> indices;
};

void read_row(const Node& node, Draft& draft, Placed& placed) {
    auto& [columns, rows] = draft.spec.count;
    const int row = rows++;
    const std::span cells = as_list(node, "a row", rows_example);
    columns = std::max({columns, static_cast<int>(cells.size()), 1});
    enforce_limit(rows, limits::rows, "rows", node.position);
    enforce_limit(rows * columns, limits::grid_cells, "grid cells", node.position);
    for (int column = 0; const Node& cell : cells) {
        const Area here = Area::of({column++, row});
        if (cell.kind == Node::Kind::map)
            reject(cell.position, "a row holds only ids", "describe the box under `boxes`");
        // The full-width tilde is what a Chinese keyboard types for `~`.
        const std::string id = cell.kind == Node::Kind::null ? "" : as_string(cell, "an id");
        if (is_one_of(id, {"", "~", "～"}))
            continue;
        const auto [entry, is_new] = placed.indices.emplace(id, placed.ids.size());
        if (is_new)
            placed.ids.push_back({id, here, draft.layers.size(), cell.position});
        Occurrences& seen = placed.ids[entry->second];
        if (seen.layer != draft.layers.size())
            reject(cell.position, fmt::format("'{}' is in two layers", id),
                   fmt::format("it is also on line {}; a second box needs an id of its own",
                               seen.first.line));
        seen.area = seen.area.joined(here);
        seen.last = cell.position;
        ++seen.count;
    }
}

void read_layer(const Fields& fields, Draft& draft, Placed& placed) {
    Spec& spec = draft.spec;
    Group band{.name = svg::numbered_name(draft.layers.size() + 1),
               .label = fields.text("label", draft.request),
               .style = fields.style(spec),
               .is_band = true};
    const Node* const id = fields.find("id");
    const std::string name = id ? as_string(*id, "an id") : "";
    if (!name.empty())
        band.name = name;
    const int first_row = spec.count[y_axis];
    const Node& rows = fields.require("rows", rows_example);
    if (as_list(rows, "`rows`", rows_example).empty())
        reject(rows.position, "this layer has no rows", rows_example);
    for (const Node& row : rows.items)
        read_row(row, draft, placed);
    band.area.rows = draft.layers.emplace_back(Range{first_row, spec.count[y_axis] - 1});
    // A layer that nothing names or styles is only rows.
    if (!name.empty() || band.label.is_given() || band.style)
        spec.groups.push_back(std::move(band));
    if (!name.empty())
        claim(draft, name, {.is_group = true, .index = spec.groups.size() - 1}, id->position);
}

void read_layers(const Node& layers, Draft& draft) {
    Placed placed;
    for (const Node& layer : as_list(layers, "`layers`", "start each layer with `- rows:`"))
        read_layer(Fields(layer, "layer"), draft, placed);
    if (placed.ids.empty())
        reject(layers.position, "the figure has no boxes", "write ids in `rows`: [[a, b]]");
    for (Group& band : draft.spec.groups)
        band.area.columns = {0, draft.spec.count[x_axis] - 1};
    for (const auto& [id, area, layer, first, last, count] : placed.ids) {
        if (count != area.count())
            reject(last, fmt::format("the cells of '{}' are not a rectangle", id),
                   "a repeated id spans cells; a second box needs an id of its own");
        if (id == "legend") {
            draft.spec.legend = area;
            draft.legend_position = first;
            continue;
        }
        claim(draft, id, {.index = draft.spec.boxes.size()}, first);
        const Text title{.phrases = {{id, first}}, .is_shared = true, .is_id = true};
        draft.spec.boxes.push_back({id, area, title});
    }
}

Text read_link(const Node& node, const Request& request) {
    static const Pattern scheme(R"(^(?i:javascript|vbscript|data):)");
    Text link = as_text(node, request);
    for (const Phrase& address : link.phrases)
        if (scheme.find(replace_all(address.text, " ", "")) || contains(address.text, "\n"))
            reject(address.position, "a link must be the address of a page",
                   "write one such as ../fusion/, or one that starts with https:");
    return link;
}

void read_box(const Fields& fields, Box& box, Draft& draft) {
    if (fields.find("title"))
        box.title = fields.text("title", draft.request);
    box.style = fields.style(draft.spec);
    box.has_frame = fields.flag("frame").value_or(true);
    if (const Node* shape = fields.find("shape")) {
        box.shape = static_cast<Shape>(
            as_choice(*shape, "shape", {"box", "pill", "diamond", "cylinder", "circle"}));
        if (!box.has_frame && box.shape != Shape::box)
            reject(shape->position, "a box with no frame has no shape",
                   "remove `shape` or `frame`");
    }
    if (const Node* align = fields.find("align"))
        box.align = static_cast<Align>(as_choice(*align, "alignment", {"left", "center"}));
    if (const Node* link = fields.find("link"))
        box.link = read_link(*link, draft.request);
    for (const Node& line : fields.list("lines", "write lines: [first, second]")) {
        box.lines.push_back(as_text(line, draft.request));
        enforce_limit(box.lines.size(), limits::lines, "lines in one box", line.position);
    }
    box.matrix = read_matrix(fields, draft);
    box.matrix.lines_up |= !box.has_frame;
}

void read_boxes(const Node& entries, Draft& draft) {
    require_kind(entries, Node::Kind::map, "`boxes`", "write `id: {title: …}` on each line");
    std::vector<Box>& boxes = draft.spec.boxes;
    for (std::size_t i = 0; i < entries.keys.size(); ++i) {
        const Node& key = entries.keys[i];
        const EdgeEnd end = look_up(draft, as_string(key, "an id"), key.position);
        if (const char* const kind = kind_of(end, draft.spec); end.is_group)
            reject(key.position, fmt::format("'{}' is a {}, not a box", key.text, kind),
                   fmt::format("give the {0} its `label` and `style` under `{0}s`", kind));
        boxes[end.index].has_entry = true;
        if (entries.items[i].kind != Node::Kind::null)
            read_box(Fields(entries.items[i], "box"), boxes[end.index], draft);
    }
    for (std::size_t box = 0; box < boxes.size(); ++box)
        for (const Mark& mark : boxes[box].matrix.marks)
            if (!mark.id.empty())
                claim(draft, mark.id, {.index = box, .cells = mark.areas.front()}, mark.position);
}

} // namespace

const char* kind_of(const EdgeEnd& end, const Spec& spec) {
    if (end.is_group)
        return spec.groups[end.index].is_band ? "layer" : "group";
    return end.cells ? "mark" : "box";
}

void claim(Draft& draft, const std::string& id, const EdgeEnd& end, Position position) {
    if (const auto [entry, is_new] = draft.ids.emplace(id, end); !is_new)
        reject(
            position,
            fmt::format("'{}' is already the id of a {}", id, kind_of(entry->second, draft.spec)),
            "give each box, layer, group and mark an id of its own");
}

EdgeEnd look_up(const Draft& draft, const std::string& id, Position position) {
    if (const auto found = draft.ids.find(id); found != draft.ids.end())
        return found->second;
    if (id == "legend")
        reject(position, "the legend is not a box", "use another id for a box");
    std::vector<std::string> known;
    for (const auto& entry : draft.ids)
        known.push_back(entry.first);
    const std::string guess = suggest(id, known);
    reject(position, fmt::format("'{}' is not in any layer's rows", id),
           guess.ends_with('?') ? guess : "write it in `rows` to give it a place");
}

Spec parse(const Request& request) try {
    const Node root = read_document(request);
    if (root.kind == Node::Kind::null)
        reject({1, 1}, "the spec is empty", "start with `layers: [{rows: [[a, b]]}]`");
    const Fields figure(root, "figure");
    Draft draft{request};
    Spec& spec = draft.spec;
    spec.languages = request.languages_to_draw();
    spec.first_language = request.languages.front();
    spec.title = figure.text("title", request);
    spec.description = figure.text("description", request);
    if (const Node* font = figure.find("font"))
        spec.font = as_string(*font, "`font`");
    if (const Node* width = figure.find("width"))
        read_width(*width, spec);
    spec.has_markup = figure.flag("markup").value_or(false);
    read_styles(figure, {request.path}, draft);
    read_layers(figure.require("layers", "write `layers: [{rows: [[a, b]]}]`"), draft);
    read_groups(figure.list("groups", "write `- {boxes: [a, b]}` on each line"), draft);
    if (const Node* boxes = figure.find("boxes"))
        read_boxes(*boxes, draft);
    for (const Node& edge : figure.list("edges", "write `- a -> b` on each line"))
        read_edge(edge, draft);
    settle_legend(draft);
    limit_drawn_text(spec);
    if (spec.has_markup)
        allow_markup(spec, request.text);
    return std::move(spec);
} catch (const InputError& error) {
    throw InputError(in_file(error.diagnostic(), request.path, request.text));
}

} // namespace figrender::spec
