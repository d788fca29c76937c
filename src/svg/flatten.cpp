#include "svg/flatten.hpp"

#include "base/base64.hpp"
#include "base/diagnostic.hpp"
#include "base/strings.hpp"
#include "base/unicode.hpp"
#include "svg/cascade.hpp"
#include "svg/geometry.hpp"
#include "svg/ids.hpp"
#include "svg/parse.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <set>

namespace figrender::svg {
namespace {

constexpr int max_embedding_depth = 8;
constexpr std::size_t max_copied_elements = 200'000;

void flatten_embedded(Node& root, int embedding_depth);

/// Illustrator keeps its own data in a branch that needs an extension no browser has.
void drop_private_branches(Node& element) {
    std::erase_if(element.children, [](const Node& child) {
        return child.has("requiredExtensions") &&
               !child.get("requiredExtensions").starts_with("http://www.w3.org/");
    });
}

void check_self_contained(Node& element) {
    if (element.has("systemLanguage"))
        reject(element, "has systemLanguage, so readers would see different pictures",
               "keep one file for each language, such as name.en.svg and name.zh.svg");
    if (element.name == "foreignObject")
        reject(element, "holds HTML, which cannot be outlined",
               "use <text>; in draw.io, turn off Formatted Text and Word Wrap");
    if (element.name == "flowRoot")
        reject(element, "is flowed text, which browsers do not draw",
               "in Inkscape, choose Text > Convert to Text");
    if (element.name == "script")
        reject(element, "cannot be part of a fixed picture",
               "remove it (in PlantUML, `!pragma svginteractive`)");
    for (const auto& [name, value] : element.attributes)
        if (to_lower(name).starts_with("on") ||
            (name == "href" && to_lower(trim(value)).starts_with("javascript:")))
            reject(element, "runs a script from its " + name + " attribute", "remove it");
    rewrite_references(element, [&](std::string_view reference) {
        if (!reference.starts_with('#') &&
            !(reference.starts_with("data:") && element.name != "use"))
            reject(element,
                   "refers to " + quote_string(reference) + ", which is outside the picture",
                   "embed it as a data: URI; a browser loads nothing for an SVG shown as an image");
        return std::string(reference);
    });
}

std::string percent_decoded(std::string_view text) {
    std::string bytes;
    for (std::size_t i = 0; i < text.size(); ++i) {
        const char* const digits = text.data() + i + 1;
        unsigned char byte = 0;
        const bool escaped = text[i] == '%' && i + 2 < text.size() &&
                             std::from_chars(digits, digits + 2, byte, 16).ptr == digits + 2;
        bytes += escaped ? static_cast<char>(byte) : text[i];
        i += escaped ? 2 : 0;
    }
    return bytes;
}

Node read_embedded(const Node& image, int embedding_depth) {
    const std::string_view uri = image.get("href");
    const std::string_view header = uri.substr(0, uri.find(','));
    const std::string_view payload = uri.substr(std::min(uri.size(), header.size() + 1));
    const auto bytes =
        header.ends_with(";base64") ? from_base64(payload) : percent_decoded(payload);
    if (!bytes || embedding_depth >= max_embedding_depth)
        reject(image, bytes ? "embeds pictures too many levels deep" : "holds damaged Base64",
               "embed the picture again");
    try {
        Node inner = parse(decode_unicode(*bytes, ""));
        flatten_embedded(inner, embedding_depth + 1);
        derive_ids(inner, OtherIds::drop);
        for_each_element(inner, [&](Node& element) { element.line = image.line; });
        return inner;
    } catch (const InputError& error) {
        reject(image, std::string("embeds an SVG in which ") + error.what(),
               error.diagnostic().hint);
    }
}

void move_attributes(Node& from, Node& to, std::initializer_list<const char*> names) {
    for (const char* name : names) {
        to.take(name);
        if (auto value = from.take(name))
            to.attributes[name] = std::move(*value);
    }
}

void inline_image(Node& image, int embedding_depth) {
    Node inner = read_embedded(image, embedding_depth);
    const auto box = view_box(inner);
    if (box) {
        inner.attributes["viewBox"] =
            fmt::format("{} {} {} {}", box->x, box->y, box->width, box->height);
        image.attributes.insert(
            {{"width", format_number(box->width)}, {"height", format_number(box->height)}});
    }
    // An image inherits nothing from the page around it.
    inner.attributes.insert({{"fill", "black"},
                             {"stroke", "none"},
                             {"stroke-width", "1"},
                             {"font-family", "serif"},
                             {"font-size", "16"},
                             {"font-style", "normal"},
                             {"font-weight", "400"},
                             {"text-anchor", "start"},
                             {"xml:space", "default"}});
    move_attributes(image, inner, {"x", "y", "width", "height", "preserveAspectRatio"});
    image.take("href");
    image.name = "g";
    image.children.push_back(std::move(inner));
}

class UseExpander {
public:
    /// Keeps a copy of each element with an id that draws text, directly or through a `<use>`.
    explicit UseExpander(const Node& root) {
        std::map<std::string, const Node*, std::less<>> targets;
        std::set<std::string_view> used;
        for_each_element(root, [&](const Node& element) {
            if (element.has("id"))
                targets.emplace('#' + std::string(element.get("id")), &element);
            if (element.name == "use")
                used.insert(element.get("href"));
        });
        std::erase_if(targets, [&](const auto& target) { return !used.contains(target.first); });
        for (int round = 0; round < max_depth; ++round) {
            const auto found = std::erase_if(targets, [&](const auto& target) {
                return draws_text(*target.second) &&
                       originals_.emplace(target.first, *target.second).second;
            });
            if (found == 0)
                break;
        }
    }

    void expand(Node& element, int depth) {
        if (depth > max_depth || copied_ > max_copied_elements)
            reject(element, "repeats text without end, or too many times",
                   "check that no <use> refers to what contains it");
        if (const auto original = originals_.find(element.get("href"));
            element.name == "use" && original != originals_.end())
            replace_with_copy(element, original->second);
        for (Node& child : element.children)
            if (child.is_element())
                expand(child, depth + 1);
    }

private:
    bool draws_text(const Node& node) const {
        return node.name == "text" ||
               (node.name == "use" && originals_.contains(node.get("href"))) ||
               std::any_of(node.children.begin(), node.children.end(),
                           [&](const Node& child) { return draws_text(child); });
    }

    void replace_with_copy(Node& use, Node copy) {
        for_each_element(copy, [&](Node& element) {
            element.take("id");
            ++copied_;
        });
        if (is_one_of(copy.name, {"symbol", "svg"})) {
            copy.name = "svg";
            for (const char* size : {"width", "height"})
                if (use.has(size))
                    move_attributes(use, copy, {size});
        }
        const auto x = parse_number(trim(use.take("x").value_or("0"), " px"));
        const auto y = parse_number(trim(use.take("y").value_or("0"), " px"));
        if (!x || !y)
            reject(use, "places text by a relative length", "use plain numbers for x and y");
        use.attributes["transform"] =
            trim(fmt::format("{} translate({} {})", use.get("transform"), *x, *y));
        use.take("href");
        use.name = "g";
        use.children.push_back(std::move(copy));
    }

    std::map<std::string, Node, std::less<>> originals_;
    std::size_t copied_ = 0;
};

void inline_images(Node& element, int embedding_depth) {
    if (element.name == "image" && element.get("href").starts_with("data:image/svg+xml"))
        inline_image(element, embedding_depth);
    else
        for (Node& child : element.children)
            inline_images(child, embedding_depth);
}

void flatten_embedded(Node& root, int embedding_depth) {
    for_each_element(root, drop_private_branches);
    apply_styles(root);
    for_each_element(root, check_self_contained);
    inline_images(root, embedding_depth);
    UseExpander(root).expand(root, 0);
}

} // namespace

void flatten(Node& root) {
    flatten_embedded(root, 0);
}

} // namespace figrender::svg
