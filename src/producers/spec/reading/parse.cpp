#include "producers/spec/reading/parse.hpp"

#include "base/strings.hpp"
#include "producers/spec/reading/limits.hpp"
#include "producers/spec/reading/parse_edges.hpp"
#include "producers/spec/reading/parse_matrix.hpp"
#include "producers/spec/reading/parse_styles.hpp"
#include "producers/spec/reading/texts.hpp"
#include "producers/spec/reading/values.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace figrender::spec {
namespace {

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
        spec_.title = figure.text("title", request_);
        spec_.description = figure.text("description", request_);
        if (const Node* font = figure.find("font"))
            spec_.font = as_string(*font, "`font`");
        if (const Node* width = figure.find("width"))
            read_width(*width);
        spec_.has_markup = figure.flag("markup").value_or(false);
        read_styles(figure, request_, spec_);
        read_layers(figure.require("layers", "write `layers: [{rows: [[a, b]]}]`"));
        if (const Node* boxes = figure.find("boxes"))
            read_boxes(*boxes);
        if (const Node* edges = figure.find("edges"))
            read_edges(*edges, ids_, request_, spec_);
        drop_unused_styles_from_legend(spec_);
        reject_empty_legend();
        limit_drawn_text(spec_);
        if (spec_.has_markup)
            allow_markup(spec_);
        return std::move(spec_);
    }

private:
    void read_width(const Node& node) {
        const auto width = parse_number(as_string(node, "`width`"));
        if (!width || *width < limits::least_width || *width > limits::most_width)
            reject(node.position, fmt::format("`width` cannot be '{}'", node.text),
                   fmt::format("write a number of pixels from {} to {}, with no unit",
                               limits::least_width, limits::most_width));
        spec_.width = static_cast<int>(*width);
        spec_.width_position = node.position;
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
        Layer layer{.rows = {rows_, rows_},
                    .label = fields.text("label", request_),
                    .style = style_in(fields, spec_.styles)};
        if (const Node* id = fields.find("id")) {
            layer.id = as_string(*id, "an id");
            ids_.claim(layer.id, {.is_band = true, .index = spec_.layers.size()}, id->position);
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
        const Area here = Area::of({column, rows_});
        if (seen.count++ == 0) {
            seen.first = &cell;
            seen.layer = spec_.layers.size();
            seen.area = here;
            ids_in_order_.push_back(id);
        }
        if (seen.layer != spec_.layers.size())
            reject(cell.position, fmt::format("'{}' is in two layers", id),
                   fmt::format("it is also on line {}; a second box needs an id of its own",
                               seen.first->position.line));
        seen.last = &cell;
        seen.area = seen.area.joined(here);
    }

    void place(const std::string& id, const Occurrences& seen) {
        if (seen.count != seen.area.count())
            reject(seen.last->position, fmt::format("the cells of '{}' are not a rectangle", id),
                   "a repeated id spans cells; a second box needs an id of its own");
        if (id == "legend") {
            spec_.legend = seen.area;
            return;
        }
        ids_.claim(id, {.index = spec_.boxes.size()}, seen.first->position);
        const Text title{.phrases = {{id, seen.first->position}}, .is_shared = true, .is_id = true};
        spec_.boxes.push_back({id, seen.area, title});
    }

    void reject_empty_legend() const {
        if (spec_.legend && std::ranges::none_of(spec_.styles, [](const Style& each) {
                return each.legend.is_given();
            }))
            reject(
                occurrences_.at("legend").first->position, "the legend would be empty",
                "give a style that the figure uses a `legend` text, or use another id for a box");
    }

    void read_boxes(const Node& boxes) {
        require_map(boxes, "`boxes`", "write `id: {title: …}` on each line");
        for (std::size_t i = 0; i < boxes.keys.size(); ++i) {
            const Node& key = boxes.keys[i];
            const EdgeEnd end = ids_.look_up(as_string(key, "an id"), key.position);
            if (end.is_band)
                reject(key.position, fmt::format("'{}' is a layer, not a box", key.text),
                       "give the layer its `label` and `style` under `layers`");
            spec_.boxes[end.index].has_entry = true;
            if (boxes.items[i].kind != Node::Kind::null)
                read_box(Fields(boxes.items[i], "box"), spec_.boxes[end.index]);
        }
        for (std::size_t box = 0; box < spec_.boxes.size(); ++box)
            for (const Mark& mark : spec_.boxes[box].matrix.marks)
                if (!mark.id.empty())
                    ids_.claim(mark.id, {.index = box, .cells = mark.areas.front()}, mark.position);
    }

    void read_box(const Fields& fields, Box& box) {
        if (fields.find("title"))
            box.title = fields.text("title", request_);
        box.style = style_in(fields, spec_.styles);
        box.has_frame = fields.flag("frame").value_or(true);
        if (const Node* lines = fields.find("lines")) {
            for (const Node& line : as_list(*lines, "`lines`", "write lines: [first, second]")) {
                box.lines.push_back(as_text(line, request_));
                enforce_limit(box.lines.size(), limits::lines, "lines in one box", line.position);
            }
        }
        box.matrix = matrices_.read(fields);
        box.matrix.lines_up |= !box.has_frame;
    }

    const Request& request_;
    Spec spec_;
    MatrixReader matrices_{request_, spec_.styles};
    std::map<std::string, Occurrences> occurrences_;
    std::vector<std::string> ids_in_order_;
    Ids ids_;
    int rows_ = 0;
};

} // namespace

Spec parse(const Request& request) try {
    return SpecReader(request).read(read_document(request));
} catch (const InputError& error) {
    throw InputError(in_source(error.diagnostic(), request));
}

} // namespace figrender::spec
