#include "producers/graphviz/reading/labels.hpp"

#include "base/diagnostic.hpp"
#include "base/pattern.hpp"
#include "base/strings.hpp"
#include "producers/graphviz/reading/dot.hpp"
#include "producers/markup_labels.hpp"

namespace figrender::graphviz {
namespace {

using catalog::Label;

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

/// What a translated name starts with. It is not drawn, and differs for each node: dot would make
/// one node of two with the same name, and takes a name that starts with % for one of its own.
std::string name_mark(std::size_t number) {
    std::string mark = "\u2063";
    for (; number > 0; number /= 2)
        mark += number % 2 == 0 ? "\u2061" : "\u2062";
    return mark;
}

bool has_records(const Graph& graph) {
    return std::ranges::any_of(graph.attributes, [](const Attribute& attribute) {
        return attribute.name == "shape" &&
               is_one_of(attribute.value.value(), {"record", "Mrecord"});
    });
}

class GraphLabels {
public:
    explicit GraphLabels(std::string_view source) : source_(source) {}

    Result<catalog::Labels> read() {
        const DotFile file = parse_dot(source_);
        if (file.unclosed_string)
            errors_.push_back({Severity::error,
                               locate("", source_, start_in(source_, *file.unclosed_string)),
                               "this string is not closed", "end it with its quote or its >"});
        has_records_ = std::ranges::any_of(file.graphs, has_records);
        for (const Graph& graph : file.graphs) {
            for (const Attribute& attribute : graph.attributes)
                if (is_label(attribute.name))
                    add_attribute(attribute);
            for (const Node& node : graph.nodes)
                if (contains(node.label, "\\N"))
                    add_name(node);
        }
        return {catalog::in_order(std::move(labels_)), std::move(errors_)};
    }

private:
    void add_attribute(const Attribute& attribute) {
        static const Pattern port_or_field(R"(<[^<>]*>|((?:\\.|[^{}|<>\\])++))");
        const auto& [name, value, subject] = attribute;
        // Catalogs hold the fields of every such label, whatever the shape of its own node.
        const bool has_fields = has_records_ && name == "label" && !contains(subject, " -> ");
        for (const std::string_view part : value.parts) {
            if (value.kind == Token::Kind::html) {
                add_html(value, subject);
            } else if (value.kind == Token::Kind::word) {
                add(part, std::string(part), subject, "\"");
            } else if (!has_fields) {
                add(with_quotes(part), unescaped(part), subject, "\"");
            } else {
                for (const Match& match : port_or_field.find_all(part))
                    add(trim(match[1]), unescaped(trim(match[1])), subject, "");
            }
        }
    }

    void add_html(const Token& value, const std::string& subject) {
        svg::Node body;
        try {
            body = parse_html_label(source_, value);
        } catch (const InputError& error) {
            return errors_.push_back(error.diagnostic());
        }
        for (Label& label : markup_labels(value.parts.front(), body, subject)) {
            label.offset += start_in(source_, value.parts.front());
            labels_.push_back(std::move(label));
        }
    }

    void add_name(const Node& node) {
        ++names_;
        for (const Token& mention : node.mentions) {
            if (mention.kind == Token::Kind::html || !add(mention.written, node.name, "", "\""))
                continue;
            labels_.back().write = [mark = name_mark(names_)](std::string_view translation) {
                return '"' + mark + escape_string(translation) + '"';
            };
            labels_.back().kind = Label::Kind::name;
            labels_.back().asked = catalog::asked_as_name(node.name);
        }
    }

    std::string_view with_quotes(std::string_view part) const {
        return source_.substr(start_in(source_, part) - 1, part.size() + 2);
    }

    /// False if there is no text. A translation takes the place of `written`, between two `quote`s.
    bool add(std::string_view written, const std::string& text, const std::string& context,
             const std::string& quote) {
        static const Pattern letter_outside_escape(R"((?<!\\)\p{L})");
        if (text.empty())
            return false;
        labels_.push_back(
            {.offset = start_in(source_, written),
             .size = written.size(),
             .text = text,
             .context = context,
             .asked = letter_outside_escape.find(text) ? Label::Asked::always : Label::Asked::never,
             .write = [quote](std::string_view translation) {
                 return quote + escape_string(translation) + quote;
             }});
        return true;
    }

    std::string_view source_;
    bool has_records_ = false;
    std::size_t names_ = 0;
    catalog::Labels labels_;
    Diagnostics errors_;
};

} // namespace

std::string without_name_marks(std::string_view text) {
    static const Pattern mark(R"(\u2063[\u2061\u2062]++)");
    return contains(text, "\u2063") ? mark.replace_in(text, [](const Match&) { return ""; })
                                    : std::string(text);
}

Result<catalog::Labels> labels_of(std::string_view source) {
    return GraphLabels(source).read();
}

} // namespace figrender::graphviz
