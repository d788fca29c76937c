#include "base/strings.hpp"
#include "producers/spec/reading/draft.hpp"
#include "producers/spec/reading/limits.hpp"
#include "producers/spec/reading/selection.hpp"

#include <fmt/format.h>

#include <utility>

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

/// An id, or `box[row, column]`.
EdgeEnd end_named(const std::string& name, Position position, const Draft& draft) {
    const std::size_t bracket = name.rfind('[');
    if (draft.ids.contains(name) || bracket == std::string::npos || !name.ends_with(']'))
        return look_up(draft, name, position);
    const std::string id(trim(name.substr(0, bracket)));
    EdgeEnd end = look_up(draft, id, position);
    if (end.is_group || end.cells || draft.spec.boxes[end.index].matrix.size() == 0)
        reject(position, fmt::format("'{}' has no cells to index", id),
               "name a box that has `grid` or `cells`, or leave the brackets out");
    const auto areas =
        select_cells(name.substr(bracket), draft.spec.boxes[end.index].matrix.count, position);
    if (areas.size() > 1)
        reject(position, "an edge must end on one rectangle of cells", "leave the step out");
    end.cells = areas.front();
    return end;
}

EdgeEnd read_end(const Fields& fields, const std::string& key, const Draft& draft) {
    const Node& name = fields.require(key, "write {from: a, to: b}");
    EdgeEnd end = end_named(as_string(name, "an id"), name.position, draft);
    if (const Node* side = fields.find(key + "_side"))
        end.side = as_side(*side);
    return end;
}

bool is_around(const EdgeEnd& outer, const EdgeEnd& cells, const Spec& spec) {
    if (outer.is_group)
        return spec.holds(outer.index, cells);
    return outer.index == cells.index &&
           (!outer.cells || (outer.cells != cells.cells && outer.cells->overlaps(*cells.cells)));
}

void add_edge(Edge edge, Spec& spec) {
    const Position position = edge.position;
    for (EdgeEnd* end : {&edge.from, &edge.to}) {
        if (end->cells) {
            Matrix& matrix = spec.boxes[end->index].matrix;
            end->cells = with_whole_bars(*end->cells, matrix);
            matrix.lines_up = true;
        }
    }
    if ((edge.to.cells && is_around(edge.from, edge.to, spec)) ||
        (edge.from.cells && is_around(edge.to, edge.from, spec)))
        reject(position, "one end of this edge is inside the other",
               "join cells that are apart, or a cell and another box");
    std::vector<Edge>& edges = edge.from.cells || edge.to.cells ? spec.cell_edges : spec.edges;
    edges.push_back(std::move(edge));
    enforce_limit(spec.edges.size(), limits::edges, "edges", position);
    enforce_limit(spec.cell_edges.size(), limits::cell_edges, "edges at cells", position);
}

/// `a -> b`, or `a -> b -> c`.
void read_chain(const Node& node, Draft& draft) {
    const std::string chain = as_string(node, "an edge");
    const std::string separated = replace_all(chain, "->", "\n");
    const auto names = split(separated, '\n');
    std::optional<EdgeEnd> previous;
    for (const std::string_view piece : names) {
        const std::string name(trim(piece));
        const bool is_other_arrow =
            (name.ends_with('-') || name.ends_with('<')) && !draft.ids.contains(name);
        if (names.size() < 2 || name.empty() || is_other_arrow)
            reject(node.position, fmt::format("'{}' is not an edge", chain),
                   "write a -> b, or {from: a, to: b} with `dashed` or `arrow`");
        EdgeEnd end = end_named(name, node.position, draft);
        const std::optional<EdgeEnd> from = std::exchange(previous, end);
        end.has_arrow = true;
        if (from)
            add_edge({.from = *from, .to = end, .position = node.position}, draft.spec);
    }
}

} // namespace

void read_edge(const Node& node, Draft& draft) {
    if (node.kind == Node::Kind::scalar)
        return read_chain(node, draft);
    const Fields fields(node, "edge");
    Edge edge{read_end(fields, "from", draft),
              read_end(fields, "to", draft),
              fields.text("label", draft.request),
              fields.flag("dashed"),
              fields.style(draft.spec),
              node.position};
    enum Arrow { to, both, none };
    const Node* const named = fields.find("arrow");
    const std::size_t arrow = named ? as_choice(*named, "arrow", {"to", "both", "none"}) : 0;
    edge.from.has_arrow = arrow == both;
    edge.to.has_arrow = arrow != none;
    add_edge(std::move(edge), draft.spec);
}

} // namespace figrender::spec
