#include "producers/spec/parse.hpp"

#include "base/strings.hpp"
#include "base/unicode.hpp"
#include "producers/spec/limits.hpp"
#include "producers/spec/texts.hpp"
#include "producers/spec/values.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace figrender::spec {
namespace {

void enforce_limit(std::size_t count, std::size_t limit, std::string_view things, Position at) {
    if (count > limit)
        reject(at, fmt::format("the figure has more than {} {}", limit, things),
               "split it into several figures");
}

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

/// The cells in which one id is written.
struct Occurrences {
    const Node* first = nullptr;
    const Node* last = nullptr;
    std::size_t layer = 0;
    Area area;
    int count = 0;
};

class SpecReader {
public:
    explicit SpecReader(const Request& request) : request_(request) {}

    Spec read(const Node& root) {
        if (root.kind == Node::Kind::null)
            reject({1, 1}, "the spec is empty", "start with `layers: [{rows: [[a, b]]}]`");
        const Fields figure(root, "figure");
        spec_.languages = languages_to_draw(request_);
        spec_.title = text(figure, "title");
        spec_.description = text(figure, "description");
        if (const Node* font = figure.find("font"))
            spec_.font = as_string(*font, "`font`");
        if (const Node* width = figure.find("width"))
            read_width(*width);
        if (const Node* styles = figure.find("styles"))
            read_styles(*styles);
        read_layers(figure.require("layers", "write `layers: [{rows: [[a, b]]}]`"));
        if (const Node* boxes = figure.find("boxes"))
            read_boxes(*boxes);
        if (const Node* edges = figure.find("edges"))
            for (const Node& edge : as_list(*edges, "`edges`", "write `- a -> b` on each line"))
                read_edge(edge);
        limit_drawn_text(spec_);
        return std::move(spec_);
    }

private:
    Text text(const Fields& fields, std::string_view key) const {
        const Node* const node = fields.find(key);
        return node ? as_text(*node, request_) : Text{};
    }

    StyleIndex style(const Fields& fields) const {
        const Node* const node = fields.find("style");
        return node ? StyleIndex(as_choice(*node, "style", style_names_)) : std::nullopt;
    }

    static std::optional<bool> dashed(const Fields& fields) {
        const Node* const node = fields.find("dashed");
        return node ? std::optional(as_flag(*node, "`dashed`")) : std::nullopt;
    }

    static std::optional<Colour> colour(const Fields& fields, std::string_view key) {
        const Node* const node = fields.find(key);
        return node ? std::optional(as_colour(*node)) : std::nullopt;
    }

    void read_width(const Node& node) {
        const auto width = parse_number(as_string(node, "`width`"));
        if (!width || *width < limits::least_width || *width > limits::most_width)
            reject(node.position, fmt::format("`width` cannot be '{}'", node.text),
                   fmt::format("write a number of pixels from {} to {}, with no unit",
                               limits::least_width, limits::most_width));
        spec_.width = static_cast<int>(*width);
        spec_.width_position = node.position;
    }

    void read_styles(const Node& styles) {
        as_map(styles, "`styles`", R"(write `name: {fill: "#EFE9FA"}` on each line)");
        enforce_limit(styles.keys.size(), limits::styles, "styles", styles.position);
        for (std::size_t i = 0; i < styles.keys.size(); ++i) {
            const std::string name = as_string(styles.keys[i], "a style's name");
            const Fields fields(styles.items[i], "style");
            spec_.styles.push_back({name, colour(fields, "fill"), colour(fields, "stroke"),
                                    colour(fields, "ink"), dashed(fields), text(fields, "legend")});
            style_names_.push_back(name);
            if (name == "default")
                spec_.default_style = i;
        }
    }

    void read_layers(const Node& layers) {
        for (const Node& layer : as_list(layers, "`layers`", "start each layer with `- rows:`"))
            read_layer(layer);
        if (ids_in_order_.empty())
            reject(layers.position, "the figure has no boxes", "write ids in `rows`: [[a, b]]");
        for (const std::string& id : ids_in_order_)
            place(id, occurrences_.at(id));
    }

    void read_layer(const Node& node) {
        const Fields fields(node, "layer");
        Layer layer{.rows = {rows_, rows_}, .label = text(fields, "label"), .style = style(fields)};
        if (const Node* id = fields.find("id")) {
            layer.id = as_string(*id, "an id");
            claim(layer.id, {.is_band = true, .index = spec_.layers.size()}, *id);
        }
        const std::string example = "write rows: [[a, b], [c, ~]]";
        const Node& rows = fields.require("rows", example);
        if (as_list(rows, "`rows`", example).empty())
            reject(rows.position, "this layer has no rows", example);
        for (const Node& row : rows.items)
            read_row(row, as_list(row, "a row", example));
        layer.rows.last = rows_ - 1;
        spec_.layers.push_back(std::move(layer));
    }

    void read_row(const Node& row, const std::vector<Node>& cells) {
        spec_.columns = std::max({spec_.columns, static_cast<int>(cells.size()), 1});
        enforce_limit(rows_ + 1, limits::rows, "rows", row.position);
        enforce_limit((rows_ + 1) * spec_.columns, limits::grid_cells, "grid cells", row.position);
        for (int column = 0; column < std::ssize(cells); ++column) {
            const Node& cell = cells[column];
            if (cell.kind == Node::Kind::map)
                reject(cell.position, "a row holds only ids", "describe the box under `boxes`");
            // The full-width tilde is what a Chinese keyboard types for `~`.
            const std::string id = cell.kind == Node::Kind::null ? "" : as_string(cell, "an id");
            if (!is_one_of(id, {"", "~", "～"}))
                note_occurrence(id, cell, column);
        }
        ++rows_;
    }

    void note_occurrence(const std::string& id, const Node& cell, int column) {
        Occurrences& seen = occurrences_[id];
        if (seen.count++ == 0) {
            seen = {&cell, &cell, spec_.layers.size(), {{column, column}, {rows_, rows_}}, 1};
            ids_in_order_.push_back(id);
        }
        if (seen.layer != spec_.layers.size())
            reject(cell.position, fmt::format("'{}' is in two layers", id),
                   fmt::format("it is also on line {}; a second box needs an id of its own",
                               seen.first->position.line));
        seen.last = &cell;
        seen.area.columns = {std::min(seen.area.columns.first, column),
                             std::max(seen.area.columns.last, column)};
        seen.area.rows.last = rows_;
    }

    void place(const std::string& id, const Occurrences& seen) {
        if (seen.count != seen.area.columns.count() * seen.area.rows.count())
            reject(seen.last->position, fmt::format("the cells of '{}' are not a rectangle", id),
                   "a repeated id spans cells; a second box needs an id of its own");
        if (id != "legend") {
            claim(id, {.index = spec_.boxes.size()}, *seen.first);
            spec_.boxes.push_back({id, seen.area, {{{id, seen.first->position}}, true, true}});
            return;
        }
        if (std::none_of(spec_.styles.begin(), spec_.styles.end(),
                         [](const Style& each) { return each.legend.is_given(); }))
            reject(seen.first->position, "the legend would be empty",
                   "give a style a `legend` text, or use another id for a box");
        spec_.legend = seen.area;
    }

    void claim(const std::string& id, const EdgeEnd& end, const Node& node) {
        if (!ends_.emplace(id, end).second)
            reject(node.position, fmt::format("'{}' is already the id of a layer", id),
                   "give each box and layer an id of its own");
    }

    EdgeEnd look_up(const std::string& id, Position position) const {
        if (const auto found = ends_.find(id); found != ends_.end())
            return found->second;
        if (id == "legend")
            reject(position, "the legend is not a box", "use another id for a box");
        std::vector<std::string> ids;
        for (const auto& entry : ends_)
            ids.push_back(entry.first);
        const std::string guess = suggest(id, ids);
        reject(position, fmt::format("'{}' is not in any layer's rows", id),
               guess.ends_with('?') ? guess : "write it in `rows` to give it a place");
    }

    void read_boxes(const Node& boxes) {
        as_map(boxes, "`boxes`", "write `id: {title: …}` on each line");
        for (std::size_t i = 0; i < boxes.keys.size(); ++i) {
            const Node& key = boxes.keys[i];
            const EdgeEnd end = look_up(as_string(key, "an id"), key.position);
            if (end.is_band)
                reject(key.position, fmt::format("'{}' is a layer, not a box", key.text),
                       "give the layer its `label` and `style` under `layers`");
            if (boxes.items[i].kind != Node::Kind::null)
                read_box(Fields(boxes.items[i], "box"), spec_.boxes[end.index]);
        }
    }

    void read_box(const Fields& fields, Box& box) {
        if (fields.find("title"))
            box.title = text(fields, "title");
        box.style = style(fields);
        if (const Node* lines = fields.find("lines")) {
            for (const Node& line : as_list(*lines, "`lines`", "write lines: [first, second]")) {
                box.lines.push_back(as_text(line, request_));
                enforce_limit(box.lines.size(), limits::lines, "lines in one box", line.position);
            }
        }
        const std::string example = "write cells: [[0, 1], [2, 3]]";
        if (const Node* cells = fields.find("cells")) {
            for (const Node& row : as_list(*cells, "`cells`", example)) {
                box.cells.emplace_back();
                for (const Node& cell : as_list(row, "a row of cells", example))
                    box.cells.back().push_back(read_cell(cell));
            }
        }
    }

    Cell read_cell(const Node& node) {
        enforce_limit(++matrix_cells_, limits::matrix_cells, "matrix cells", node.position);
        if (node.kind == Node::Kind::null)
            return {.is_empty = true};
        if (node.kind != Node::Kind::map || !(node.find("text") || node.find("style")))
            return {as_text(node, request_)};
        const Fields fields(node, "cell");
        return {text(fields, "text"), style(fields)};
    }

    void read_edge(const Node& node) {
        if (node.kind == Node::Kind::scalar)
            read_chain(node);
        else
            spec_.edges.push_back(read_full_edge(Fields(node, "edge")));
        enforce_limit(spec_.edges.size(), limits::edges, "edges", node.position);
    }

    /// `a -> b`, or `a -> b -> c`.
    void read_chain(const Node& node) {
        const std::string chain = as_string(node, "an edge");
        const std::string separated = replace_all(chain, "->", "\n");
        const auto ids = split(separated, '\n');
        std::optional<EdgeEnd> previous;
        for (const std::string_view piece : ids) {
            const std::string id(trim(piece));
            const bool is_other_arrow =
                (id.ends_with('-') || id.ends_with('<')) && !ends_.contains(id);
            if (ids.size() < 2 || id.empty() || is_other_arrow)
                reject(node.position, fmt::format("'{}' is not an edge", chain),
                       "write a -> b, or {from: a, to: b} with `dashed` or `arrow`");
            const EdgeEnd end = look_up(id, node.position);
            if (previous) {
                spec_.edges.push_back({*previous, end});
                spec_.edges.back().to.has_arrow = true;
            }
            previous = end;
        }
    }

    Edge read_full_edge(const Fields& fields) const {
        Edge edge{read_end(fields, "from"), read_end(fields, "to"), text(fields, "label"),
                  dashed(fields), style(fields)};
        enum Arrow { to, both, none };
        const Node* const node = fields.find("arrow");
        const std::size_t arrow = node ? as_choice(*node, "arrow", {"to", "both", "none"}) : 0;
        edge.from.has_arrow = arrow == both;
        edge.to.has_arrow = arrow != none;
        return edge;
    }

    EdgeEnd read_end(const Fields& fields, const std::string& key) const {
        const Node& id = fields.require(key, "write {from: a, to: b}");
        EdgeEnd end = look_up(as_string(id, "an id"), id.position);
        if (const Node* side = fields.find(key + "_side"))
            end.side =
                static_cast<Side>(as_choice(*side, "side", {"right", "bottom", "left", "top"}));
        return end;
    }

    const Request& request_;
    Spec spec_;
    std::vector<std::string> style_names_;
    std::map<std::string, Occurrences> occurrences_;
    std::vector<std::string> ids_in_order_;
    std::map<std::string, EdgeEnd> ends_;
    int rows_ = 0;
    std::size_t matrix_cells_ = 0;
};

Node read_document(const Request& request) {
    if (const auto offset = find_invalid_utf8(request.text))
        reject(Cursor(request.text).advance_to_byte(*offset), "the spec is not UTF-8",
               "save it as UTF-8");
    return request.syntax == Syntax::json ? read_json(request.text) : read_yaml(request.text);
}

} // namespace

Spec parse(const Request& request) {
    if (request.text.size() > limits::bytes)
        throw InputError({request.path},
                         fmt::format("the spec is larger than {} MiB", limits::bytes >> 20),
                         "split it into several figures");
    try {
        return SpecReader(request).read(read_document(request));
    } catch (const InputError& error) {
        throw InputError(in_source(error.diagnostic(), request));
    }
}

} // namespace figrender::spec
