#include "svg/parse.hpp"

#include "base/diagnostic.hpp"
#include "base/limits.hpp"
#include "base/strings.hpp"
#include "base/unicode.hpp"

#include <pugixml.hpp>

#include <algorithm>

namespace figrender::svg {
namespace {

constexpr std::string_view svg_namespace = "http://www.w3.org/2000/svg";
constexpr std::string_view html_namespace = "http://www.w3.org/1999/xhtml";
constexpr std::string_view xlink_namespace = "http://www.w3.org/1999/xlink";

/// The offset just past `end`, looking from `from`; the end of the text if it never comes.
std::size_t skip_past(std::string_view text, std::string_view end, std::size_t from) {
    const std::size_t found = text.find(end, from);
    return found == std::string_view::npos ? text.size() : found + end.size();
}

/// pugixml passes an entity that it does not know through as text. So substitute those that the
/// DOCTYPE declares, as Illustrator's files need, and refuse the rest, as a browser would.
std::string expand_entities(std::string_view text) {
    constexpr std::size_t longest_name = 64;
    std::map<std::string_view, std::string> declared;
    std::string expanded;
    for (std::size_t at = 0, end = 0; at < text.size(); at = end) {
        const std::string_view rest = text.substr(at);
        end = std::min(text.find_first_of("<&", at + 1), text.size());
        if (rest.starts_with("<!--")) {
            end = skip_past(text, "-->", at);
        } else if (rest.starts_with("<![CDATA[")) {
            end = skip_past(text, "]]>", at);
        } else if (rest.starts_with("<?xml-stylesheet")) {
            throw InputError(locate("", text, at),
                             "<?xml-stylesheet?> refers to styles outside the picture",
                             "put the rules in a <style> element");
        } else if (rest.starts_with("<?")) {
            end = skip_past(text, "?>", at);
        } else if (rest.starts_with("<!ENTITY")) {
            end = skip_past(text, ">", at);
            const auto parts = words(text.substr(at, end - at), "\"'");
            if (const auto head = words(parts.front()); parts.size() == 3 && head.size() == 2)
                declared[head[1]] = replace_all(parts[1], "\n", " ");
        } else if (rest.starts_with('&')) {
            const std::size_t semicolon = rest.substr(0, longest_name).find(';');
            const std::string_view name =
                semicolon == std::string_view::npos ? "" : rest.substr(1, semicolon - 1);
            if (const auto entity = declared.find(name);
                entity != declared.end() && expanded.size() < max_input_bytes) {
                expanded += entity->second;
                end = at + semicolon + 1;
                continue;
            }
            if (!name.starts_with('#') && !is_one_of(name, {"amp", "lt", "gt", "quot", "apos"}))
                throw InputError(locate("", text, at),
                                 "this & does not start an entity that XML knows",
                                 "write &amp; for &, and a character itself or its number (&#160;) "
                                 "for the others");
        }
        expanded += text.substr(at, end - at);
    }
    return expanded;
}

using Namespaces = std::map<std::string, std::string, std::less<>>;

struct QualifiedName {
    std::string_view prefix;
    std::string_view local;
};

QualifiedName split_name(std::string_view name) {
    const std::size_t colon = name.find(':');
    return colon == std::string_view::npos
               ? QualifiedName{"", name}
               : QualifiedName{name.substr(0, colon), name.substr(colon + 1)};
}

bool is_plain_name(std::string_view name) {
    return !name.empty() && is_ascii_letter(name.front()) && !contains(name, ":");
}

/// What the children of an element are.
enum class Content { shapes, text, html };

class TreeBuilder {
public:
    explicit TreeBuilder(std::string_view text) : text_(text) {}

    /// Nothing for an element that is not SVG's.
    std::optional<Node> build(const pugi::xml_node& element, const Namespaces& inherited, int depth,
                              Content content) {
        std::optional<Namespaces> extended;
        for (const pugi::xml_attribute& attribute : element.attributes()) {
            const QualifiedName name = split_name(attribute.name());
            if (name.prefix == "xmlns" || (name.prefix.empty() && name.local == "xmlns"))
                (extended ? *extended
                          : extended.emplace(
                                inherited))[std::string(name.prefix.empty() ? "" : name.local)] =
                    attribute.value();
        }
        const Namespaces& namespaces = extended ? *extended : inherited;
        const QualifiedName name = split_name(element.name());
        const bool is_html = content == Content::html;
        const bool is_ours =
            is_bound_to(namespaces, name.prefix, svg_namespace) || is_html ||
            (name.local == "style" && is_bound_to(namespaces, name.prefix, html_namespace));
        if (!is_ours || !is_plain_name(name.local) || name.local == "metadata")
            return std::nullopt;

        Node node{.name = is_html ? std::string(html_prefix) + to_lower(name.local)
                                  : std::string(name.local),
                  .line = line_at(element.offset_debug())};
        if (depth > max_depth)
            reject(node, "is nested more than " + std::to_string(max_depth) + " deep",
                   "ungroup some of it");
        copy_attributes(element, namespaces, node);
        if (node.name == "foreignObject")
            content = Content::html;
        else if (is_one_of(node.name, {"text", "title", "desc", "style", "flowRoot"}))
            content = Content::text;
        for (const pugi::xml_node& child : element.children()) {
            if (child.type() != pugi::node_element) {
                if (content != Content::shapes)
                    node.children.push_back(
                        {.text = repair_utf8(child.value()), .line = node.line});
            } else if (auto built = build(child, namespaces, depth + 1, content)) {
                node.children.push_back(std::move(*built));
            }
        }
        return node;
    }

private:
    static bool is_bound_to(const Namespaces& namespaces, std::string_view prefix,
                            std::string_view uri) {
        const auto found = namespaces.find(prefix);
        return found != namespaces.end() && found->second == uri;
    }

    static void copy_attributes(const pugi::xml_node& element, const Namespaces& namespaces,
                                Node& node) {
        for (const pugi::xml_attribute& attribute : element.attributes()) {
            const QualifiedName name = split_name(attribute.name());
            if (!is_plain_name(name.local) || name.local == "xmlns")
                continue;
            if (name.prefix.empty() || name.prefix == "xml") {
                if (!node.attributes.emplace(attribute.name(), repair_utf8(attribute.value()))
                         .second)
                    reject(node, "has the attribute " + std::string(attribute.name()) + " twice",
                           "remove one");
            } else if (name.local == "href" &&
                       is_bound_to(namespaces, name.prefix, xlink_namespace) &&
                       !element.attribute("href")) {
                node.attributes["href"] = repair_utf8(attribute.value());
            }
        }
    }

    /// Offsets arrive in document order, so each line is counted once.
    int line_at(std::ptrdiff_t offset) {
        const std::size_t end =
            std::clamp(static_cast<std::size_t>(offset), counted_, text_.size());
        line_ += static_cast<int>(std::count(text_.begin() + counted_, text_.begin() + end, '\n'));
        counted_ = end;
        return line_;
    }

    std::string_view text_;
    std::size_t counted_ = 0;
    int line_ = 1;
};

} // namespace

Node parse(std::string_view text) {
    const std::string expanded = expand_entities(text);
    pugi::xml_document document;
    const pugi::xml_parse_result result =
        document.load_buffer(expanded.data(), expanded.size(),
                             pugi::parse_default | pugi::parse_ws_pcdata, pugi::encoding_utf8);
    if (result.status == pugi::status_no_document_element)
        throw InputError({.line = 1}, "there is no <svg> element",
                         "is the file empty, or not SVG?");
    if (!result)
        throw InputError(locate("", expanded, static_cast<std::size_t>(result.offset)),
                         "this is not well-formed XML: " + to_lower(result.description()),
                         "close every tag, quote every attribute, and write &lt; for < in text");

    const Namespaces assumed{{"", std::string(svg_namespace)},
                             {"xlink", std::string(xlink_namespace)}};
    TreeBuilder builder(expanded);
    auto root = builder.build(document.document_element(), assumed, 0, Content::shapes);
    if (!root || root->name != "svg")
        throw InputError({.line = root ? root->line : 1}, "the outermost element is not <svg>");
    if (const pugi::xml_node second = document.document_element().next_sibling();
        second.type() == pugi::node_element)
        throw InputError(locate("", expanded, static_cast<std::size_t>(second.offset_debug())),
                         "there is more after </svg>", "one file holds one picture");
    return std::move(*root);
}

} // namespace figrender::svg
