#include "svg/parse.hpp"

#include "base/base64.hpp"
#include "base/diagnostic.hpp"
#include "base/limits.hpp"
#include "base/line_index.hpp"
#include "base/strings.hpp"
#include "base/unicode.hpp"

#include <pugixml.hpp>

#include <algorithm>
#include <charconv>
#include <utility>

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

/// A text whose declared entities have been replaced.
struct Expanded {
    /// Where one entity ends, here and in the original.
    struct Shift {
        std::size_t end = 0;
        std::size_t original_end = 0;
    };

    std::string text;
    std::vector<Shift> shifts{Shift()};

    std::size_t original_offset(std::size_t offset) const {
        const auto next = std::ranges::upper_bound(shifts, offset, {}, &Shift::end);
        const std::size_t shifted = std::prev(next)->original_end + offset - std::prev(next)->end;
        return next == shifts.end() ? shifted : std::min(shifted, next->original_end);
    }
};

/// Of the entity that `text` starts with. Empty if it has no end.
std::string_view entity_name(std::string_view text) {
    constexpr std::size_t longest_name = 64;
    const std::size_t semicolon = text.substr(0, longest_name).find(';');
    return semicolon == std::string_view::npos ? "" : text.substr(1, semicolon - 1);
}

bool is_built_in_entity(std::string_view name) {
    return name.starts_with('#') || is_one_of(name, {"amp", "lt", "gt", "quot", "apos"});
}

/// Appends entities, with those that they use in turn. Each may use the next many times, so the
/// work is limited.
class EntityExpander {
public:
    std::map<std::string_view, std::string> declared;

    /// False for one that is not declared, that uses itself, or that is too large.
    bool append(std::string_view name, std::string& out, int depth = 0) {
        constexpr int deepest = 40;
        const auto entity = declared.find(name);
        if (entity == declared.end() || depth > deepest ||
            (work_ += entity->second.size() + 1) > max_input_bytes)
            return false;
        for (std::string_view rest = entity->second; !rest.empty();) {
            const std::string_view inner = rest.starts_with('&') ? entity_name(rest) : "";
            if (rest.starts_with('&') && !is_built_in_entity(inner)) {
                if (!append(inner, out, depth + 1))
                    return false;
                rest.remove_prefix(inner.size() + 2);
            } else {
                const std::string_view plain = rest.substr(0, rest.find('&', 1));
                out += plain;
                rest.remove_prefix(plain.size());
            }
        }
        return true;
    }

private:
    std::size_t work_ = 0;
};

/// pugixml passes an entity that it does not know through as text. So substitute those that the
/// DOCTYPE declares, as Illustrator's files need, and refuse the rest, as a browser would.
Expanded expand_entities(std::string_view text) {
    EntityExpander entities;
    Expanded expanded;
    for (std::size_t at = 0, end = 0; at < text.size(); at = end) {
        const std::string_view rest = text.substr(at);
        end = std::min(text.find_first_of("<&", at + 1), text.size());
        if (rest.starts_with("<!--")) {
            end = skip_past(text, "-->", at);
        } else if (rest.starts_with("<![CDATA[")) {
            end = skip_past(text, "]]>", at);
        } else if (rest.starts_with("<?")) {
            end = skip_past(text, "?>", at);
        } else if (rest.starts_with("<!ENTITY")) {
            end = skip_past(text, ">", at);
            const auto parts = words(text.substr(at, end - at), "\"'");
            if (const auto head = words(parts.front()); parts.size() == 3 && head.size() == 2)
                entities.declared[head[1]] = replace_all(parts[1], "\n", " ");
        } else if (rest.starts_with('&') && !is_built_in_entity(entity_name(rest))) {
            const std::string_view name = entity_name(rest);
            if (!entities.declared.contains(name))
                throw InputError(locate("", text, at),
                                 "this & does not start an entity that XML knows",
                                 "write &amp; for &, and a character itself or its number (&#160;) "
                                 "for the others");
            if (!entities.append(name, expanded.text))
                throw InputError(
                    locate("", text, at),
                    "this entity uses itself or one that is not declared, or is too large",
                    "write its text in its place");
            end = at + name.size() + 2;
            expanded.shifts.push_back({expanded.text.size(), end});
            continue;
        }
        expanded.text += text.substr(at, end - at);
    }
    return expanded;
}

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

/// What a prefix stands for at `element`. The two usual ones need no declaration.
std::string_view namespace_of(std::string_view prefix, pugi::xml_node element) {
    const std::string declaration = prefix.empty() ? "xmlns" : "xmlns:" + std::string(prefix);
    for (; element; element = element.parent())
        if (const pugi::xml_attribute uri = element.attribute(declaration.c_str()))
            return uri.value();
    if (prefix.empty())
        return svg_namespace;
    return prefix == "xlink" ? xlink_namespace : "";
}

/// What the children of an element are.
enum class Content { shapes, text, html };

/// pugixml says where a name or a text starts. As it has found the document well-formed, the rest
/// of each node's extent follows from that.
class TreeBuilder {
public:
    explicit TreeBuilder(const Expanded& source) : source_(source), text_(source.text) {}

    /// Nothing for an element that is not SVG's.
    std::optional<Node> build(const pugi::xml_node& element, int depth, Content content) {
        const QualifiedName name = split_name(element.name());
        const bool is_html = content == Content::html;
        const std::string_view uri = namespace_of(name.prefix, element);
        const bool is_ours =
            is_html || uri == svg_namespace || (name.local == "style" && uri == html_namespace);
        if (!is_ours || !is_plain_name(name.local) || name.local == "metadata")
            return std::nullopt;

        Node node{.name = is_html ? std::string(html_prefix) + to_lower(name.local)
                                  : std::string(name.local),
                  .line = lines_.line_at(element.offset_debug())};
        if (depth > max_depth)
            reject(node, "is nested more than " + std::to_string(max_depth) + " deep",
                   "ungroup some of it");
        node.extent = in_original(extent_of(element));
        copy_attributes(element, node);

        if (node.name == "foreignObject")
            content = Content::html;
        else if (is_one_of(node.name, {"text", "title", "desc", "style", "flowRoot"}))
            content = Content::text;
        add_children(node, element, depth, content);
        return node;
    }

    void add_children(Node& node, const pugi::xml_node& element, int depth, Content content) {
        for (const pugi::xml_node& child : element.children()) {
            if (child.type() == pugi::node_element) {
                if (auto built = build(child, depth + 1, content))
                    node.children.push_back(std::move(*built));
            } else if (content != Content::shapes &&
                       (child.type() == pugi::node_pcdata || child.type() == pugi::node_cdata)) {
                node.children.push_back({.text = repair_utf8(child.value()),
                                         .line = node.line,
                                         .extent = in_original(extent_of(child))});
            }
        }
    }

private:
    static void copy_attributes(const pugi::xml_node& element, Node& node) {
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
                       namespace_of(name.prefix, element) == xlink_namespace &&
                       !element.attribute("href")) {
                node.attributes["href"] = repair_utf8(attribute.value());
            }
        }
    }

    /// Of a node alone, as if an element had no content and no end tag.
    Extent opening_of(const pugi::xml_node& node) const {
        const auto from = static_cast<std::size_t>(node.offset_debug());
        const auto between = [&](std::string_view opener, std::string_view closer) {
            const std::size_t end = skip_past(text_, closer, from);
            return Extent{from - opener.size(), from, end - closer.size(), end};
        };
        if (node.type() == pugi::node_cdata)
            return between("<![CDATA[", "]]>");
        if (node.type() == pugi::node_comment)
            return between("<!--", "-->");
        if (node.type() == pugi::node_pi)
            return between("<?", "?>");
        if (node.type() == pugi::node_pcdata) {
            const std::size_t end = std::min(text_.find('<', from), text_.size());
            return {from, from, end, end};
        }
        std::size_t at = from; // A `>` may stand in the value of an attribute.
        while ((at = text_.find_first_of("\"'>", at)) < text_.size() && text_[at] != '>')
            at = skip_past(text_, text_.substr(at, 1), at + 1);
        const std::size_t end = std::min(at, text_.size() - 1) + 1;
        return {from - 1, end, end, end};
    }

    bool has_end_tag(const pugi::xml_node& node, const Extent& opening) const {
        return node.type() == pugi::node_element && text_[opening.end - 2] != '/';
    }

    /// The end tags of an element, of its last child, and so on down, follow one another.
    Extent extent_of(const pugi::xml_node& node) const {
        Extent extent = opening_of(node);
        if (!has_end_tag(node, extent))
            return extent;
        int end_tags = 0;
        pugi::xml_node last = node;
        for (; last.last_child(); last = last.last_child())
            ++end_tags;
        const Extent innermost = opening_of(last);
        extent.end = innermost.end;
        for (end_tags += has_end_tag(last, innermost) ? 1 : 0; end_tags > 0; --end_tags)
            extent.content_end = std::exchange(extent.end, skip_past(text_, ">", extent.end));
        return extent;
    }

    Extent in_original(const Extent& extent) const {
        return {source_.original_offset(extent.start),
                source_.original_offset(extent.content_start),
                source_.original_offset(extent.content_end), source_.original_offset(extent.end)};
    }

    const Expanded& source_;
    std::string_view text_;
    LineIndex lines_{text_};
};

void load(pugi::xml_document& document, std::string_view text, unsigned more_options = 0) {
    // Every byte within an element then belongs to some node.
    constexpr unsigned options =
        pugi::parse_default | pugi::parse_ws_pcdata | pugi::parse_comments | pugi::parse_pi;
    const pugi::xml_parse_result result =
        document.load_buffer(text.data(), text.size(), options | more_options, pugi::encoding_utf8);
    if (result.status == pugi::status_no_document_element)
        throw InputError({.line = 1}, "there is no <svg> element",
                         "is the file empty, or not SVG?");
    if (!result)
        throw InputError(locate("", text, static_cast<std::size_t>(result.offset)),
                         "this is not well-formed XML: " + to_lower(result.description()),
                         "close every tag, quote every attribute, and write &lt; for < in text");
}

/// A `<style>` with the `@import` that means the same as an `<?xml-stylesheet?>`.
Node import_for(const pugi::xml_node& instruction, const Expanded& source) {
    pugi::xml_document pseudo_attributes;
    pseudo_attributes.load_string(("<sheet " + std::string(instruction.value()) + "/>").c_str());
    const std::string href = pseudo_attributes.document_element().attribute("href").value();
    // One that names a <style> of the picture adds nothing to it.
    const std::string rule =
        href.starts_with('#') ? "" : "@import " + quote_string(repair_utf8(href)) + ';';
    return {.name = "style",
            .children = {character_data(rule)},
            .line = locate("", source.text, instruction.offset_debug()).line};
}

} // namespace

Node parse(std::string_view text) {
    const Expanded expanded = expand_entities(text);
    pugi::xml_document document;
    load(document, expanded.text);

    auto root = TreeBuilder(expanded).build(document.document_element(), 0, Content::shapes);
    if (!root || root->name != "svg")
        throw InputError({.line = root ? root->line : 1}, "the outermost element is not <svg>");
    for (pugi::xml_node next = document.document_element(); (next = next.next_sibling());)
        if (next.type() == pugi::node_element)
            throw InputError(locate("", expanded.text, next.offset_debug()),
                             "there is more after </svg>", "one file holds one picture");
    for (const pugi::xml_node& node : document.children())
        if (node.type() == pugi::node_pi && std::string_view(node.name()) == "xml-stylesheet")
            root->children.push_back(import_for(node, expanded));
    return std::move(*root);
}

Node parse_html(std::string_view text) {
    pugi::xml_document document;
    load(document, text, pugi::parse_fragment);
    const Expanded source{std::string(text)};
    Node body{.name = std::string(html_prefix) + "body",
              .extent = {0, 0, text.size(), text.size()}};
    TreeBuilder(source).add_children(body, document, 0, Content::html);
    return body;
}

std::optional<std::string> data_uri_bytes(std::string_view uri) {
    const std::string_view header = uri.substr(0, uri.find(','));
    const std::string_view text = uri.substr(std::min(uri.size(), header.size() + 1));
    std::string bytes;
    for (std::size_t i = 0; i < text.size(); ++i) {
        const char* const digits = text.data() + i + 1;
        unsigned char byte = 0;
        const bool escaped = text[i] == '%' && i + 2 < text.size() &&
                             std::from_chars(digits, digits + 2, byte, 16).ptr == digits + 2;
        bytes += escaped ? static_cast<char>(byte) : text[i];
        i += escaped ? 2 : 0;
    }
    return header.ends_with(";base64") ? from_base64(bytes) : bytes;
}

} // namespace figrender::svg
