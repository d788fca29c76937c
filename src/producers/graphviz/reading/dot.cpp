#include "producers/graphviz/reading/dot.hpp"

#include "base/containers.hpp"
#include "base/diagnostic.hpp"
#include "base/pattern.hpp"
#include "base/strings.hpp"
#include "catalog/label.hpp"
#include "svg/parse.hpp"

#include <fmt/format.h>

#include <filesystem>
#include <set>
#include <utility>

namespace figrender::graphviz {
namespace {

/// A graph or subgraph that is open, and the statement that is being read in it.
struct Scope {
    std::string node_label = "\\N";
    std::set<std::size_t> members;

    std::vector<std::size_t> tails; ///< Before the last arrow.
    std::vector<std::size_t> ends;  ///< After it, or the nodes of a statement with no arrow.
    std::string_view arrow;
    bool sets_node_defaults = false;
    bool sets_graph_attributes = false;
    bool has_subgraph = false; ///< dot ignores the attributes after one, unless they are an edge's.
};

/// Keeps its scopes in a list and does not recurse, so that no depth is too much.
class DotParser {
public:
    explicit DotParser(std::string_view source) : source_(source), tokens_(tokens_of(source)) {}

    DotFile read() {
        for (; at_ < tokens_.size(); ++at_)
            read_token(tokens_[at_]);
        if (!tokens_.empty() && tokens_.back().kind == Token::Kind::unclosed)
            file_.unclosed_string = tokens_.back().written;
        return std::move(file_);
    }

private:
    /// An empty mark beyond either end.
    const Token& token(std::size_t index) const {
        static const Token nothing;
        return index < tokens_.size() ? tokens_[index] : nothing;
    }

    static bool is_arrow(const Token& token) { return token.is_mark("->") || token.is_mark("--"); }

    Graph& graph() { return file_.graphs.back(); }

    void read_token(const Token& next) {
        const std::string word = next.kind == Token::Kind::word ? to_lower(next.written) : "";
        if (is_one_of(word, {"graph", "digraph", "subgraph", "node", "edge"}))
            read_keyword(word);
        else if (next.is_mark("{"))
            open_scope();
        else if (scopes_.empty())
            return;
        else if (next.is_mark("}"))
            close_scope();
        else if (next.is_mark("["))
            read_attribute_list();
        else if (is_arrow(next))
            read_arrow();
        else if (next.is_mark(":"))
            at_ += token(at_ + 1).is_id() ? 1 : 0; // A port.
        else if (sees_attribute())
            read_attribute(false);
        else if (next.is_id())
            read_node();
    }

    /// What stands at `at_` starts a new statement, unless an arrow or a comma comes before it.
    void end_statement_unless_joined() {
        if (const Token& before = token(at_ - 1); !is_arrow(before) && !before.is_mark(","))
            scopes_.back() = {std::move(scopes_.back().node_label),
                              std::move(scopes_.back().members)};
    }

    void read_keyword(const std::string& word) {
        subject_ = word;
        if (!scopes_.empty()) {
            end_statement_unless_joined();
            scopes_.back().sets_node_defaults = word == "node";
            scopes_.back().sets_graph_attributes = word == "graph";
        }
        const bool is_named = token(at_ + 1).is_id() && token(at_ + 2).is_mark("{");
        if (is_named && !scopes_.empty() && token(at_ + 1).value().starts_with("cluster"))
            graph().clusters.push_back(token(at_ + 1).written);
        if (is_named || token(at_ + 1).is_mark("{")) {
            at_ += is_named ? 2 : 1;
            push_scope();
        }
    }

    void open_scope() {
        if (!scopes_.empty())
            end_statement_unless_joined();
        push_scope();
    }

    void push_scope() {
        if (!scopes_.empty())
            return scopes_.push_back({scopes_.back().node_label});
        file_.graphs.push_back({source_.size()});
        indices_.clear();
        scopes_.emplace_back();
    }

    void close_scope() {
        const Scope closed = std::move(scopes_.back());
        scopes_.pop_back();
        if (scopes_.empty()) {
            graph().end = end_in(source_, token(at_).written);
            return;
        }
        scopes_.back().has_subgraph = true;
        for (const std::size_t node : closed.members)
            add_end(node);
    }

    void read_arrow() {
        Scope& scope = scopes_.back();
        scope.tails = std::exchange(scope.ends, {});
        scope.arrow = token(at_).written;
    }

    void read_node() {
        const Token& name = token(at_);
        end_statement_unless_joined();
        const auto [entry, is_new] = indices_.try_emplace(name.value(), graph().nodes.size());
        if (is_new)
            graph().nodes.push_back({.name = entry->first, .label = scopes_.back().node_label});
        graph().nodes[entry->second].mentions.push_back(name);
        add_end(entry->second);

        // A number has never been part of a subject, and catalogs depend on that.
        if (name.kind == Token::Kind::quoted ||
            (name.kind == Token::Kind::word && catalog::has_letters(name.written)))
            subject_ = (is_arrow(token(at_ - 1)) ? subject_ + " -> " : "") +
                       std::string(name.parts.front());
    }

    void add_end(std::size_t node) {
        Scope& scope = scopes_.back();
        scope.members.insert(node);
        scope.ends.push_back(node);
        for (const std::size_t tail : scope.tails)
            graph().edges.push_back({tail, node, scope.arrow});
    }

    bool sees_attribute() const {
        return token(at_).is_id() && token(at_ + 1).is_mark("=") && token(at_ + 2).is_id();
    }

    void read_attribute_list() {
        for (; at_ < tokens_.size() && !token(at_).is_mark("]"); ++at_)
            if (sees_attribute())
                read_attribute(true);
    }

    void read_attribute(bool is_in_list) {
        const std::string name = to_lower(token(at_).value());
        at_ += 2;
        const Token& value = token(at_);
        if (!is_in_list && name.ends_with("label"))
            subject_ = "graph";
        graph().attributes.push_back({name, value, subject_});

        Scope& scope = scopes_.back();
        if (scopes_.size() == 1 && (!is_in_list || scope.sets_graph_attributes))
            graph().settings[token(at_ - 2).value()] = value.value();
        if (!is_in_list || name != "label" || !scope.arrow.empty() || scope.has_subgraph)
            return;
        if (scope.sets_node_defaults)
            scope.node_label = value.value();
        for (const std::size_t node : scope.ends)
            graph().nodes[node].label = value.value();
    }

    std::string_view source_;
    std::vector<Token> tokens_;
    std::size_t at_ = 0;
    std::vector<Scope> scopes_;
    std::map<std::string, std::size_t> indices_; ///< Of the nodes of the open graph, by name.
    std::string subject_;
    DotFile file_;
};

void add_images_of_label(std::vector<ImageUse>& images, std::string_view source,
                         const Token& label) {
    const svg::Node body = parse_html_label(source, label);
    svg::for_each_element(body, [&](const svg::Node& element) {
        if (element.local_name() != "img")
            return;
        std::string path;
        std::string tag = "<IMG";
        for (const auto& [name, value] : element.attributes) {
            if (to_lower(name) == "src")
                path = value;
            else
                tag += fmt::format(R"( {}="{}")", name, escape_markup(value));
        }
        const svg::Extent& extent = element.extent;
        if (!path.empty())
            images.push_back(
                {path, label.parts.front().substr(extent.start, extent.end - extent.start),
                 [tag](const std::string& name) {
                     return name.empty() ? "" : fmt::format(R"({} SRC="{}"/>)", tag, name);
                 }});
    });
}

} // namespace

bool is_label(std::string_view attribute) {
    return is_one_of(attribute, {"label", "xlabel", "headlabel", "taillabel"});
}

DotFile parse_dot(std::string_view source) {
    return DotParser(source).read();
}

std::string Graph::setting(const std::string& name) const {
    return value_or_empty(settings, name);
}

std::string with_replacements(std::string_view source,
                              const std::vector<Replacement>& replacements) {
    std::string replaced;
    std::size_t done = 0;
    for (const auto& [written, text] : replacements) {
        replaced.append(source, done, start_in(source, written) - done)
            .append(text)
            .append(std::ranges::count(written, '\n'), '\n');
        done = end_in(source, written);
    }
    return replaced.append(source, done);
}

std::vector<std::string> ImageUse::places(const std::string& graph_file) const {
    namespace fs = std::filesystem;
    std::vector<fs::path> names{path};
    for (const std::string_view folder : words(search_path, ":"))
        names.push_back(fs::path(folder) / path);
    std::vector<std::string> found;
    for (const fs::path& name : names)
        found.insert(found.end(), {(fs::path(graph_file).parent_path() / name).lexically_normal(),
                                   name.lexically_normal()});
    return found;
}

std::vector<ImageUse> images_in(std::string_view source) {
    std::vector<ImageUse> images;
    for (const Graph& graph : parse_dot(source).graphs) {
        std::size_t first = images.size();
        for (const auto& [name, value, subject] : graph.attributes) {
            if (is_one_of(name, {"image", "shapefile"}) && !value.value().empty())
                images.push_back({value.value(), value.written, quote_string});
            else if (value.kind == Token::Kind::html && contains(to_lower(value.written), "<img"))
                add_images_of_label(images, source, value);
        }
        for (; first < images.size(); ++first)
            images[first].search_path = graph.setting("imagepath");
    }
    return images;
}

svg::Node parse_html_label(std::string_view source, const Token& label) try {
    return svg::parse_html(label.parts.front());
} catch (const InputError& error) {
    Diagnostic diagnostic = error.diagnostic();
    const int first_line = locate("", source, start_in(source, label.written)).line;
    diagnostic.location = {"", first_line + std::max(diagnostic.location.line - 1, 0)};
    throw InputError(diagnostic);
}

} // namespace figrender::graphviz
