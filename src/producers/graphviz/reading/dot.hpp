#pragma once

// What a DOT source says, and where. The reading is lenient, since dot explains a mistake better.

#include "producers/graphviz/reading/dot_tokens.hpp"
#include "svg/tree.hpp"

#include <functional>
#include <optional>

namespace figrender::graphviz {

struct Attribute {
    std::string name; ///< In lower case.
    Token value;

    /// What it is written after, as `a -> b` or `node`. Catalogs hold this as a `msgctxt`.
    std::string subject;
};

/// Whether an attribute of that name is drawn as text.
bool is_label(std::string_view attribute);

struct Node {
    std::string name;
    std::vector<Token> mentions;
    std::string label; ///< Its own, or the default of the scope that first names it.
};

struct Edge {
    std::size_t tail = 0; ///< Among the nodes.
    std::size_t head = 0;
    std::string_view arrow; ///< A view of the source.
};

struct Graph {
    std::size_t end = 0; ///< The offset past its closing brace.
    std::vector<Attribute> attributes;
    std::vector<Node> nodes;
    std::vector<Edge> edges;
    std::vector<std::string_view> clusters; ///< Their names, as views of the source.

    /// The last value of each attribute of the graph itself, and not of a subgraph.
    std::map<std::string, std::string> settings;

    /// Empty if it is not set.
    std::string setting(const std::string& name) const;
};

struct DotFile {
    std::vector<Graph> graphs;
    std::optional<std::string_view> unclosed_string; ///< Nothing after its start was read.
};

DotFile parse_dot(std::string_view source);

struct Replacement {
    std::string_view written; ///< A view of the source.
    std::string text;         ///< It has no line end.
};

/// `replacements` are in the order of the source. Every line keeps its number.
std::string with_replacements(std::string_view source,
                              const std::vector<Replacement>& replacements);

/// An image that an attribute or an HTML label names.
struct ImageUse {
    std::string path;
    std::string_view written; ///< The value of the attribute, or the `<IMG>` tag.

    /// What to write in its place to name another file, or none. It has no line end.
    std::function<std::string(const std::string& name)> with_file;

    std::string search_path; ///< The graph's `imagepath`.

    /// Where it is looked for: beside the graph's file and then from the root, first as it is
    /// named and then in each folder of `search_path`.
    std::vector<std::string> places(const std::string& graph_file) const;
};

/// In the order of the source. Throws InputError if an HTML label with an image is not well-formed.
std::vector<ImageUse> images_in(std::string_view source);

/// The tree of a token of the kind `html`. Throws InputError, with a line of `source`.
svg::Node parse_html_label(std::string_view source, const Token& label);

} // namespace figrender::graphviz
