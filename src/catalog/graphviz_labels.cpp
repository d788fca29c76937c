// The labels of a graph, and the names of the nodes that have none.

#include "base/pattern.hpp"
#include "base/strings.hpp"
#include "catalog/label.hpp"

#include <map>
#include <set>

namespace figrender::catalog {
namespace {

std::vector<std::string_view> tokens_of(std::string_view source) {
    static const Pattern token(
        R"re((?ms)/\*.*?\*/|//[^\n]*|^#[^\n]*|("(?:[^"\\]++|\\.)*+"|-[->]|(?:[\w.]|\P{ASCII})++|\S))re");
    std::vector<std::string_view> tokens;
    for (std::size_t at = 0; const Match match = token.find(source.substr(at));) {
        const std::size_t start = start_in(source, match[0]);
        at = end_in(source, match[0]);
        // In an HTML label, only angle brackets count.
        for (int angles = match[0] == "<" ? 1 : 0; angles > 0 && at < source.size(); ++at)
            angles += source[at] == '<' ? 1 : source[at] == '>' ? -1 : 0;
        if (!match[1].empty())
            tokens.push_back(source.substr(start, at - start));
    }
    return tokens;
}

bool is_quoted(std::string_view token) {
    return token.size() >= 2 && token.starts_with('"');
}

std::string_view unquoted(std::string_view token) {
    return is_quoted(token) ? token.substr(1, token.size() - 2) : token;
}

bool is_node_name(std::string_view token) {
    return (is_quoted(token) || has_letters(token)) && !token.starts_with('<') &&
           !is_one_of(to_lower(token), {"strict", "graph", "digraph", "subgraph", "node", "edge"});
}

/// Keeps dot's own escapes, such as `\l`. A backslash before a record's syntax is harmless in any
/// label.
std::string escape_string(std::string_view text) {
    std::string escaped;
    for (std::size_t i = 0; i < text.size(); ++i) {
        if (text[i] == '\\' && i + 1 < text.size() &&
            contains(R"(nlrNGETHL\{}|<> )", text.substr(i + 1, 1)))
            escaped += text.substr(i++, 2);
        else if (contains(R"("\{}|<>)", text.substr(i, 1)))
            escaped += {'\\', text[i]};
        else
            escaped += text[i] == '\n' ? "\\n" : text.substr(i, 1);
    }
    return escaped;
}

class GraphvizLabels {
public:
    explicit GraphvizLabels(std::string_view source) : source_(source), tokens_(tokens_of(source)) {
        static const Pattern record(R"re(shape\s*=\s*"?M?record)re");
        has_records_ = static_cast<bool>(record.find(source));
    }

    Labels read() {
        for (std::size_t i = 0; i < tokens_.size(); ++i) {
            if (token(i + 1) == "=") {
                read_attribute(to_lower(unquoted(token(i))), token(i + 2));
                i += 2;
            } else if (token(i) == "[" || token(i) == "]") {
                in_attributes_ = token(i) == "[";
            } else if (is_one_of(to_lower(token(i)),
                                 {"graph", "digraph", "subgraph", "node", "edge"})) {
                subject_ = to_lower(token(i));
                i += is_node_name(token(i + 1)) && token(i + 2) == "{" ? 1 : 0;
            } else if (token(i) == ":" && !in_attributes_) {
                ++i; // A port.
            } else if (is_node_name(token(i)) && !in_attributes_) {
                const std::string name(unquoted(token(i)));
                subject_ = is_one_of(token(i - 1), {"->", "--"}) ? subject_ + " -> " + name : name;
                nodes_[name].push_back(token(i));
            }
        }
        for (const auto& [name, places] : nodes_)
            if (!labelled_.contains(name) && !labelled_.contains("node"))
                for (const std::string_view place : places)
                    add(place, true);
        return in_order(std::move(labels_));
    }

private:
    std::string_view token(std::size_t index) const {
        return index < tokens_.size() ? tokens_[index] : "";
    }

    void read_attribute(const std::string& name, std::string_view value) {
        static const Pattern field(R"(<[^<>]*>|((?:\\.|[^{}|<>\\])++))");
        if (!is_one_of(name, {"label", "xlabel", "headlabel", "taillabel"}))
            return;
        if (!in_attributes_)
            subject_ = "graph";
        if (name == "label" && !contains(value, "\\N"))
            labelled_.insert(subject_);
        if (value.starts_with('<') && value.size() > 2) {
            for (Label& label : markup_labels(value.substr(1, value.size() - 2),
                                              start_in(source_, value) + 1, Markup::graphviz)) {
                label.context = subject_;
                labels_.push_back(std::move(label));
            }
        } else if (has_records_ && is_quoted(value) && name == "label" &&
                   !contains(subject_, " -> ")) {
            for (const Match& match : field.find_all(unquoted(value)))
                add_text(trim(match[1]), trim(match[1]), "");
        } else {
            add(value, false);
        }
    }

    void add(std::string_view token, bool is_name) {
        if (add_text(token, unquoted(token), "\"") && is_name) {
            labels_.back().is_name = true;
            labels_.back().is_bare_name = true;
            labels_.back().is_optional |= is_one_ascii_word(unquoted(token));
        }
    }

    bool add_text(std::string_view written, std::string_view text, const std::string& quote) {
        static const Pattern words(R"((?<!\\)\p{L})");
        if (text.empty())
            return false;
        labels_.push_back({.offset = start_in(source_, written),
                           .size = written.size(),
                           .text = replace_all(replace_all(text, "\\\n", ""), "\\\"", "\""),
                           .context = subject_,
                           .is_optional = !words.find(text),
                           .write = [quote](std::string_view translation) {
                               return quote + escape_string(translation) + quote;
                           }});
        return true;
    }

    std::string_view source_;
    std::vector<std::string_view> tokens_;
    bool has_records_ = false;
    bool in_attributes_ = false;
    std::string subject_; ///< What the attributes that follow belong to.
    std::map<std::string, std::vector<std::string_view>> nodes_;
    std::set<std::string> labelled_;
    Labels labels_;
};

} // namespace

Labels graphviz_labels(std::string_view source) {
    return GraphvizLabels(source).read();
}

} // namespace figrender::catalog
