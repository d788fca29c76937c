#include "producers/graphviz/names.hpp"

#include "base/strings.hpp"
#include "producers/graphviz/reading/dot.hpp"
#include "svg/names.hpp"

#include <algorithm>

namespace figrender::graphviz {
namespace {

/// dot's own class comes before any of the author's.
std::string_view kind_of(const svg::Node& group) {
    return group.name == "g" ? split(group.get("class"), ' ').front() : "";
}

/// The name of a node or cluster, or `tail:port->head:port`.
std::string title_of(const svg::Node& group) {
    const auto title = std::ranges::find(group.children, "title", &svg::Node::name);
    return title == group.children.end() ? "" : svg::text_of(*title);
}

struct End {
    std::string node;
    std::string_view port;
};

/// A name may hold a colon itself.
std::optional<End> read_end(std::string_view text, const OriginalNames& nodes) {
    for (std::size_t size = text.size(); size != std::string_view::npos;
         size = size == 0 ? std::string_view::npos : text.rfind(':', size - 1)) {
        if (const auto node = nodes.find(text.substr(0, size)); node != nodes.end()) {
            const std::string_view port =
                split(text.substr(std::min(text.size(), size + 1)), ':').front();
            const bool is_only_a_side =
                is_one_of(port, {"n", "ne", "e", "se", "s", "sw", "w", "nw", "c", "_"});
            return End{node->second, is_only_a_side ? "" : port};
        }
    }
    return std::nullopt;
}

/// A name may hold an arrow too, so each place is tried.
void name_ends(svg::Node& edge, const OriginalNames& nodes) {
    const std::string written = title_of(edge);
    const std::string_view title = written;
    for (std::size_t at = 0; (at = title.find('-', at)) != std::string_view::npos; ++at) {
        if (!is_one_of(title.substr(at, 2), {"->", "--"}))
            continue;
        const std::array ends{read_end(title.substr(0, at), nodes),
                              read_end(title.substr(at + 2), nodes)};
        if (!ends[0] || !ends[1])
            continue;
        for (std::size_t i = 0; i < ends.size(); ++i) {
            edge.attributes[svg::end_attributes.at(i)] = ends.at(i)->node;
            if (!ends.at(i)->port.empty())
                edge.attributes[svg::port_attributes.at(i)] = ends.at(i)->port;
        }
        return;
    }
}

} // namespace

OriginalNames original_names(std::string_view source, std::string_view translated) {
    OriginalNames names;
    if (source == translated)
        return names;
    const std::vector<Graph> before = parse_dot(source).graphs;
    const std::vector<Graph> after = parse_dot(translated).graphs;
    for (std::size_t i = 0; i < std::min(before.size(), after.size()); ++i)
        for (std::size_t j = 0; j < std::min(before[i].nodes.size(), after[i].nodes.size()); ++j)
            names.emplace(after[i].nodes[j].name, before[i].nodes[j].name);
    return names;
}

void add_names(svg::Node& root, const OriginalNames& originals) {
    OriginalNames nodes;
    std::size_t unnamed = 0;
    svg::for_each_element(root, [&](svg::Node& group) {
        if (!is_one_of(kind_of(group), {"node", "cluster"}))
            return;
        const std::string title = title_of(group);
        const auto original = originals.find(title);
        // dot takes such a name for one of its own, and writes a counter in its place.
        const std::string name = title.starts_with('%')        ? svg::numbered_name(++unnamed)
                                 : original == originals.end() ? title
                                                               : original->second;
        group.attributes[svg::name_attribute] = name;
        if (kind_of(group) == "node")
            nodes.emplace(title, name);
    });
    svg::for_each_element(root, [&](svg::Node& group) {
        if (kind_of(group) == "edge")
            name_ends(group, nodes);
        for (svg::Node& child : group.children)
            if (child.name == "text" && kind_of(group) == "graph")
                child.attributes["class"] = "title";
    });
}

} // namespace figrender::graphviz
