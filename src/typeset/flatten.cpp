#include "typeset/flatten.hpp"

#include "base/diagnostic.hpp"
#include "base/strings.hpp"
#include "base/unicode.hpp"
#include "css/cascade.hpp"
#include "svg/data_uri.hpp"
#include "svg/geometry.hpp"
#include "svg/ids.hpp"
#include "svg/parse.hpp"
#include "typeset/still.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>

namespace figrender::typeset {
namespace {

constexpr int max_embedding_depth = 8;
constexpr std::size_t max_copied_elements = 200'000;

/// What flattening finds, in a picture and in those that it embeds.
struct Found {
    std::vector<css::FontFaceRule> font_faces;
    Findings& findings;
};

void flatten_embedded(Node& root, int embedding_depth, Found& found);

Node read_embedded(const Node& image, int embedding_depth, Found& found) {
    const auto bytes = svg::data_uri_bytes(image.get("href"));
    if (!bytes || embedding_depth >= max_embedding_depth)
        reject(image, bytes ? "embeds pictures too many levels deep" : "holds damaged Base64",
               "embed the picture again");
    Node inner{"svg"};
    Findings findings;
    Found inside{{}, findings};
    findings.attempt([&] {
        inner = svg::parse(decode_unicode(*bytes, ""));
        flatten_embedded(inner, embedding_depth + 1, inside);
    });
    for (Diagnostic diagnostic : findings.all()) {
        diagnostic.location = {.line = image.line};
        diagnostic.message = "<image> embeds an SVG in which " + diagnostic.message;
        found.findings.add(std::move(diagnostic));
    }
    for (css::FontFaceRule& rule : inside.font_faces)
        found.font_faces.push_back({std::move(rule.descriptors), image.line});
    derive_ids(inner, svg::OtherIds::drop);
    for_each_element(inner, [&](Node& element) { element.line = image.line; });
    return inner;
}

void move_attributes(Node& from, Node& to, std::initializer_list<const char*> names) {
    for (const char* name : names) {
        to.take(name);
        if (auto value = from.take(name))
            to.attributes[name] = std::move(*value);
    }
}

void inline_image(Node& image, int embedding_depth, Found& found) {
    Node inner = read_embedded(image, embedding_depth, found);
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
        std::set<std::string_view> used;
        for_each_element(root, [&](const Node& element) {
            if (element.name == "use")
                used.insert(element.get("href"));
        });
        svg::Targets targets = targets_in(root);
        std::erase_if(targets, [&](const auto& target) { return !used.contains(target.first); });
        for (int round = 0; round < svg::max_depth; ++round) {
            const auto found = std::erase_if(targets, [&](const auto& target) {
                return draws_text(*target.second) &&
                       originals_.emplace(target.first, *target.second).second;
            });
            if (found == 0)
                break;
        }
    }

    void expand(Node& element, int depth) {
        if (depth > svg::max_depth || copied_ > max_copied_elements)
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
        return is_one_of(node.name, {"text", "foreignObject"}) ||
               (node.name == "use" && originals_.contains(node.get("href"))) ||
               std::ranges::any_of(node.children,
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
        append_transform(use, fmt::format("translate({} {})", *x, *y));
        use.take("href");
        use.name = "g";
        use.children.push_back(std::move(copy));
    }

    std::map<std::string, Node, std::less<>> originals_;
    std::size_t copied_ = 0;
};

void inline_images(Node& element, int embedding_depth, Found& found) {
    if (element.name == "image" && element.get("href").starts_with("data:image/svg+xml"))
        found.findings.attempt([&] { inline_image(element, embedding_depth, found); });
    else
        for (Node& child : element.children)
            inline_images(child, embedding_depth, found);
}

void flatten_embedded(Node& root, int embedding_depth, Found& found) {
    for (css::FontFaceRule& rule : css::apply_styles(root, found.findings))
        found.font_faces.push_back(std::move(rule));
    keep_still_picture(root, found.findings);
    inline_images(root, embedding_depth, found);
    UseExpander(root).expand(root, 0);
}

} // namespace

std::vector<css::FontFaceRule> flatten(Node& root, Findings& findings) {
    Found found{{}, findings};
    flatten_embedded(root, 0, found);
    return std::move(found.font_faces);
}

} // namespace figrender::typeset
