#include "producers/spec/reading/parse_edges.hpp"

#include "base/strings.hpp"
#include "producers/spec/reading/limits.hpp"
#include "producers/spec/reading/parse_styles.hpp"
#include "producers/spec/reading/selection.hpp"

#include <fmt/format.h>

namespace figrender::spec {
namespace {

/// With the merged marks that it cuts into, since those are drawn as one thing.
Area with_whole_bars(Area area, const Matrix& matrix) {
    for (const Mark& mark : matrix.marks)
        for (const Area& bar : mark.areas)
            if (mark.merges && bar.overlaps(area))
                area = area.joined(bar);
    return area;
}

class EdgeReader {
public:
    EdgeReader(const Ids& ids, const Request& request, Spec& spec)
        : ids_(ids), request_(request), spec_(spec) {}

    void read(const Node& node) {
        if (node.kind == Node::Kind::scalar)
            read_chain(node);
        else
            add(read_mapping(Fields(node, "edge")), node.position);
    }

private:
    /// `a -> b`, or `a -> b -> c`.
    void read_chain(const Node& node) {
        const std::string chain = as_string(node, "an edge");
        const std::string separated = replace_all(chain, "->", "\n");
        const auto names = split(separated, '\n');
        std::optional<EdgeEnd> previous;
        for (const std::string_view piece : names) {
            const std::string name(trim(piece));
            const bool is_other_arrow =
                (name.ends_with('-') || name.ends_with('<')) && !ids_.has(name);
            if (names.size() < 2 || name.empty() || is_other_arrow)
                reject(node.position, fmt::format("'{}' is not an edge", chain),
                       "write a -> b, or {from: a, to: b} with `dashed` or `arrow`");
            const EdgeEnd end = end_named(name, node.position);
            if (previous) {
                Edge edge{*previous, end};
                edge.to.has_arrow = true;
                add(std::move(edge), node.position);
            }
            previous = end;
        }
    }

    Edge read_mapping(const Fields& fields) const {
        Edge edge{read_end(fields, "from"), read_end(fields, "to"), fields.text("label", request_),
                  fields.flag("dashed"), style_in(fields, spec_.styles)};
        enum Arrow { to, both, none };
        const Node* const node = fields.find("arrow");
        const std::size_t arrow = node ? as_choice(*node, "arrow", {"to", "both", "none"}) : 0;
        edge.from.has_arrow = arrow == both;
        edge.to.has_arrow = arrow != none;
        return edge;
    }

    EdgeEnd read_end(const Fields& fields, const std::string& key) const {
        const Node& name = fields.require(key, "write {from: a, to: b}");
        EdgeEnd end = end_named(as_string(name, "an id"), name.position);
        if (const Node* side = fields.find(key + "_side"))
            end.side = as_side(*side);
        return end;
    }

    /// An id, or `box[row, column]`.
    EdgeEnd end_named(const std::string& name, Position position) const {
        const std::size_t bracket = name.rfind('[');
        if (ids_.has(name) || bracket == std::string::npos || !name.ends_with(']'))
            return ids_.look_up(name, position);
        const std::string id(trim(name.substr(0, bracket)));
        EdgeEnd end = ids_.look_up(id, position);
        if (end.is_band || end.cells || spec_.boxes[end.index].matrix.size() == 0)
            reject(position, fmt::format("'{}' has no cells to index", id),
                   "name a box that has `grid` or `cells`, or leave the brackets out");
        const auto areas =
            select_cells(name.substr(bracket), spec_.boxes[end.index].matrix.count, position);
        if (areas.size() > 1)
            reject(position, "an edge must end on one rectangle of cells", "leave the step out");
        end.cells = areas.front();
        return end;
    }

    bool is_around(const EdgeEnd& outer, const EdgeEnd& cells) const {
        if (outer.is_band)
            return spec_.layers[outer.index].rows.holds(spec_.boxes[cells.index].area.rows.first);
        return outer.index == cells.index &&
               (!outer.cells ||
                (outer.cells != cells.cells && outer.cells->overlaps(*cells.cells)));
    }

    void add(Edge edge, Position position) {
        edge.position = position;
        for (EdgeEnd* end : {&edge.from, &edge.to}) {
            if (end->cells) {
                Matrix& matrix = spec_.boxes[end->index].matrix;
                end->cells = with_whole_bars(*end->cells, matrix);
                matrix.lines_up = true;
            }
        }
        if ((edge.to.cells && is_around(edge.from, edge.to)) ||
            (edge.from.cells && is_around(edge.to, edge.from)))
            reject(position, "one end of this edge is inside the other",
                   "join cells that are apart, or a cell and another box");
        std::vector<Edge>& edges =
            edge.from.cells || edge.to.cells ? spec_.cell_edges : spec_.edges;
        edges.push_back(std::move(edge));
        enforce_limit(spec_.edges.size(), limits::edges, "edges", position);
        enforce_limit(spec_.cell_edges.size(), limits::cell_edges, "edges at cells", position);
    }

    const Ids& ids_;
    const Request& request_;
    Spec& spec_;
};

} // namespace

void Ids::claim(const std::string& id, const EdgeEnd& end, Position position) {
    if (const auto [owner, is_new] = ends_.emplace(id, end); !is_new)
        reject(position,
               fmt::format("'{}' is already the id of a {}", id,
                           owner->second.is_band ? "layer"
                           : owner->second.cells ? "mark"
                                                 : "box"),
               "give each box, layer and mark an id of its own");
}

EdgeEnd Ids::look_up(const std::string& id, Position position) const {
    if (const auto found = ends_.find(id); found != ends_.end())
        return found->second;
    if (id == "legend")
        reject(position, "the legend is not a box", "use another id for a box");
    std::vector<std::string> known;
    for (const auto& entry : ends_)
        known.push_back(entry.first);
    const std::string guess = suggest(id, known);
    reject(position, fmt::format("'{}' is not in any layer's rows", id),
           guess.ends_with('?') ? guess : "write it in `rows` to give it a place");
}

void read_edges(const Node& edges, const Ids& ids, const Request& request, Spec& spec) {
    EdgeReader reader(ids, request, spec);
    for (const Node& edge : as_list(edges, "`edges`", "write `- a -> b` on each line"))
        reader.read(edge);
}

} // namespace figrender::spec
