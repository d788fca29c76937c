#include "typeset/flatten.hpp"

#include "base/diagnostic.hpp"
#include "base/strings.hpp"
#include "base/unicode.hpp"
#include "css/cascade.hpp"
#include "svg/geometry.hpp"
#include "svg/ids.hpp"
#include "svg/parse.hpp"
#include "text/font_file.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <iterator>
#include <set>
#include <utility>

namespace figrender::typeset {
namespace {

constexpr int max_embedding_depth = 8;
constexpr std::size_t max_copied_elements = 200'000;

bool is_never_drawn(const Node& node) {
    const bool is_empty_flow = node.name == "flowRoot" && trim(text_of(node)).empty();
    return needs_extension(node) || is_empty_flow || is_one_of(node.name, {"font", "font-face"});
}

struct Languages {
    std::string own;
    std::string fallback;
};

/// Drops what is for readers of another language, and all but one branch of a `<switch>`. Browsers
/// ignore `requiredFeatures`, so that is the first which is left.
void choose_branch(Node& element, const Languages& languages) {
    const auto is_own = [&](const Node& child) { return is_for_language(child, languages.own); };
    const bool has_own = std::ranges::any_of(element.children, is_own);
    const bool is_switch = element.name == "switch";
    bool is_chosen = false;
    std::erase_if(element.children, [&](const Node& child) {
        if (is_one_of(child.name, {"title", "desc"}))
            return false;
        const bool suits =
            child.has("systemLanguage")
                ? is_for_language(child, has_own ? languages.own : languages.fallback)
                : !(is_switch && has_own);
        return !suits || (is_switch && std::exchange(is_chosen, true));
    });
    if (!has_own)
        for (Node& child : element.children)
            child.take("systemLanguage");
    if (is_switch)
        element.name = "g";
}

void drop_scripts(Node& element, Findings& findings) {
    const auto warn = [&](int line) {
        findings.add(
            {Severity::warning,
             {.line = line},
             "a script was left out, as a browser leaves it out of an image",
             "remove it from the source; in PlantUML it comes from `!pragma svginteractive`"});
        return true;
    };
    std::erase_if(element.children, [&](const Node& child) {
        return child.local_name() == "script" && warn(child.line);
    });
    std::erase_if(element.attributes, [&](const auto& attribute) {
        std::string value = to_lower(attribute.second.substr(0, 64));
        std::erase_if(value, is_ascii_space);
        const bool is_script = to_lower(attribute.first).starts_with("on") ||
                               (is_one_of(attribute.first, {"href", "to", "from", "values"}) &&
                                contains(value, "javascript:"));
        return is_script && warn(element.line);
    });
}

/// dvisvgm maps its glyphs to any characters at all, so another font draws other symbols.
void warn_of_svg_fonts(const Node& root, Findings& findings) {
    for_each_element(root, [&](const Node& font) {
        if (font.name == "font" && std::ranges::count(font.children, "glyph", &Node::name) > 0)
            findings.add({Severity::warning,
                          {.line = font.line},
                          "browsers do not draw an SVG <font>, so another font stands in, and may "
                          "show other symbols",
                          "export the text as outlines or with a web font; for dvisvgm, add "
                          "--no-fonts or --font-format=woff2"});
    });
}

void check_self_contained(Node& element) {
    if (element.name == "flowRoot")
        reject(element, "is flowed text, which browsers do not draw",
               "in Inkscape, choose Text > Convert to Text");
    // Of a label, only the text reaches the output.
    if (element.is_html())
        return;
    rewrite_references(element, [&](std::string_view reference) {
        if (!reference.starts_with('#') &&
            !(reference.starts_with("data:") && element.name != "use"))
            reject(element,
                   "refers to " + quote_string(reference) + ", which is outside the picture",
                   "embed it as a data: URI; a browser loads nothing for an SVG shown as an image");
        return std::string(reference);
    });
}

/// Leaves what a browser draws of an SVG that is shown as an image: one branch of each `<switch>`,
/// no script, and none of an editor's own data. What it would need from outside is an error.
void keep_still_picture(Node& root, const Languages& languages, Findings& findings) {
    // draw.io's whole editable file, and the name of the machine that saved it.
    root.take("content");
    root.take("host");
    warn_of_svg_fonts(root, findings);
    for_each_element(root, [&](Node& element) {
        std::erase_if(element.children, is_never_drawn);
        drop_scripts(element, findings);
        choose_branch(element, languages);
        element.take("requiredFeatures");
        findings.attempt([&] { check_self_contained(element); });
    });
}

void move_attributes(Node& from, Node& to, std::initializer_list<const char*> names) {
    for (const char* name : names) {
        to.take(name);
        if (auto value = from.take(name))
            to.attributes[name] = std::move(*value);
    }
}

/// Makes an `<image>` a group that holds the picture which it embedded.
void inline_image(Node& image, Node inner) {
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

/// The place of an embedded node is that of its image, and it has no text of its own in the source.
void place_at(const Node& image, Node& node) {
    const std::size_t start = image.extent.start;
    node.line = image.line;
    node.extent = {start, start, start, start};
    for (Node& child : node.children)
        place_at(image, child);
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

/// Flattens one picture. Each that it embeds has another.
struct Flattener {
    Findings& findings;
    const Languages& languages;
    int embedding_depth = 0;
    std::vector<css::FontFaceRule> font_faces;

    void flatten(Node& root) {
        std::ranges::move(css::apply_styles(root, findings), std::back_inserter(font_faces));
        keep_still_picture(root, languages, findings);
        inline_images(root);
        UseExpander(root).expand(root, 0);
    }

    void inline_images(Node& element) {
        if (element.name == "image" && element.get("href").starts_with("data:image/svg+xml"))
            findings.attempt([&] { inline_image(element, read_embedded(element)); });
        else
            for (Node& child : element.children)
                inline_images(child);
    }

    Node read_embedded(const Node& image) {
        const auto bytes = svg::data_uri_bytes(image.get("href"));
        if (!bytes || embedding_depth >= max_embedding_depth)
            reject(image, bytes ? "embeds pictures too many levels deep" : "holds damaged Base64",
                   "embed the picture again");
        Node inner{"svg"};
        Findings inner_findings;
        Flattener inside{inner_findings, languages, embedding_depth + 1};
        inner_findings.attempt([&] {
            inner = svg::parse(decode_unicode(*bytes, ""));
            inside.flatten(inner);
        });
        for (Diagnostic diagnostic : inner_findings.all()) {
            diagnostic.location = {.line = image.line};
            diagnostic.message = "<image> embeds an SVG in which " + diagnostic.message;
            findings.add(std::move(diagnostic));
        }
        for (css::FontFaceRule& rule : inside.font_faces)
            font_faces.push_back({std::move(rule.descriptors), image.line});
        derive_ids(inner, svg::OtherIds::drop);
        // Its names and line numbers are not the figure's.
        for_each_element(inner, [](Node& element) {
            std::erase_if(element.attributes, [](const auto& each) {
                return each.first.starts_with("data-") || each.first == "codeLine";
            });
        });
        place_at(image, inner);
        return inner;
    }
};

/// The first `data:` source in a format that browsers of today read.
std::string_view embedded_source(std::string_view sources) {
    for (const std::string_view source : css::split_outside_brackets(sources, ",")) {
        std::string_view rest = source.substr(source.find('(') + 1);
        const std::string_view uri = trim(css::take_until(rest, ")"), " \t\r\n\"'");
        if (uri.starts_with("data:") && !contains(rest, "embedded-opentype") &&
            !contains(rest, "svg"))
            return uri;
    }
    return {};
}

/// One that is only linked is passed over: its family is then absent like any other.
std::vector<EmbeddedFont> embedded_fonts(const std::vector<css::FontFaceRule>& rules,
                                         Findings& findings) {
    std::vector<EmbeddedFont> fonts;
    std::size_t room = max_embedded_font_bytes;
    for (const css::FontFaceRule& rule : rules) {
        svg::Attributes descriptors;
        for (const css::Declaration& declaration : rule.descriptors)
            descriptors[declaration.property] = declaration.value;
        const std::string family(trim(descriptors["font-family"], " \"'"));
        const std::string_view uri = embedded_source(descriptors["src"]);
        if (uri.empty())
            continue;
        Result<std::string> file = decode_web_font(svg::data_uri_bytes(uri).value_or(""), room);
        if (!file.ok()) {
            findings.add({Severity::error,
                          {.line = rule.line},
                          "the embedded font '" + family + "' " + file.diagnostics.front().message,
                          "export the picture again, or remove the @font-face and put the font in "
                          "the project's fonts folder"});
            continue;
        }
        room -= file.value.size();
        const std::string& weight = descriptors["font-weight"];
        fonts.push_back({family, weight == "bold" ? 700 : parse_integer(weight).value_or(400),
                         !is_one_of(descriptors["font-style"], {"", "normal"}),
                         descriptors["unicode-range"],
                         std::make_shared<const std::string>(std::move(file.value))});
    }
    return fonts;
}

} // namespace

bool is_for_language(const Node& element, const std::string& language) {
    const std::string own = canonical_language(language);
    return std::ranges::any_of(
        words(element.get("systemLanguage"), ", "), [&](std::string_view tag) {
            // `zh` is `zh-CN`, but it is not `zh-TW`.
            const std::string named = canonical_language(tag);
            return (named == own || named.starts_with(own + '-') || own.starts_with(named + '-')) &&
                   han_forms_of(named) == han_forms_of(own);
        });
}

std::vector<EmbeddedFont> flatten(Node& root, Findings& findings, const std::string& language,
                                  const std::string& fallback_language) {
    const Languages languages{language, fallback_language};
    Flattener flattener{findings, languages};
    flattener.flatten(root);
    return embedded_fonts(flattener.font_faces, findings);
}

} // namespace figrender::typeset
