#pragma once

// The steps of `parse` that have a file of their own.

#include "producers/spec/reading/values.hpp"

namespace figrender::spec {

/// A spec while it is being read.
struct Draft {
    const Request& request;
    Spec spec;
    std::map<std::string, EdgeEnd> ids; ///< Of the boxes, layers, groups and marks.
    std::vector<Range> layers;          ///< The rows of each.
    Position legend_position;
    std::size_t matrix_cells = 0;
    std::size_t marked_cells = 0;
};

/// Throws InputError if something has the id already.
void claim(Draft& draft, const std::string& id, const EdgeEnd& end, Position position);

/// "box", "layer", "group" or "mark".
const char* kind_of(const EdgeEnd& end, const Spec& spec);

/// Throws InputError if nothing has the id.
EdgeEnd look_up(const Draft& draft, const std::string& id, Position position);

/// Reads a figure's `styles`, after those of the files that it includes. A later style replaces an
/// earlier one of the same name. `chain` has the files that lead to the figure, and then its own.
void read_styles(const Fields& figure, const std::vector<std::string>& chain, Draft& draft);

/// Reads the entries of `groups`, after the layers.
void read_groups(std::span<const Node> nodes, Draft& draft);

/// Reads a box's `cells`, `grid`, `marks` and `dimensions`.
Matrix read_matrix(const Fields& box, Draft& draft);

/// Reads one entry of `edges`.
void read_edge(const Node& node, Draft& draft);

/// Notes how each style is used, and takes the included ones that are not out of the legend.
void settle_legend(Draft& draft);

} // namespace figrender::spec
