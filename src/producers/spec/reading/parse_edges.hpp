#pragma once

#include "producers/spec/reading/values.hpp"

namespace figrender::spec {

/// The boxes, layers and marks of a figure, by id.
class Ids {
public:
    void claim(const std::string& id, const EdgeEnd& end, Position position);
    bool has(const std::string& id) const { return ends_.contains(id); }
    EdgeEnd look_up(const std::string& id, Position position) const;

private:
    std::map<std::string, EdgeEnd> ends_;
};

/// Adds to `spec.edges` and `spec.cell_edges`.
void read_edges(const Node& edges, const Ids& ids, const Request& request, Spec& spec);

} // namespace figrender::spec
