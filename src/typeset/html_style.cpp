#include "typeset/html_style.hpp"

#include "base/strings.hpp"
#include "css/declarations.hpp"
#include "svg/geometry.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace figrender::typeset::html {
namespace {

using css::Declaration;

constexpr const char* keep_to_labels = "a label may have text, line breaks, colours, sizes, bold, "
                                       "italic, sub- and superscripts and lists";
constexpr std::array<std::string_view, 4> side_names{"top", "right", "bottom", "left"};

/// What browsers give an element. Nothing for one that a label may not have.
std::optional<std::string_view> browser_style(std::string_view element) {
    static const Attributes styles{
        {"span font br wbr label abbr", ""},
        {"div body html section article header footer", "display:block"},
        {"center", "display:block;text-align:center"},
        {"p", "display:block;margin:1em 0"},
        {"blockquote", "display:block;margin:1em 40px"},
        {"pre", "display:block;margin:1em 0;white-space:pre;font-family:monospace"},
        {"hr", "display:block;margin:0.5em 0;border:1px solid #9A9A9A"},
        {"h1", "display:block;font-weight:bold;font-size:2em;margin:0.67em 0"},
        {"h2", "display:block;font-weight:bold;font-size:1.5em;margin:0.83em 0"},
        {"h3", "display:block;font-weight:bold;font-size:1.17em;margin:1em 0"},
        {"h4", "display:block;font-weight:bold;margin:1.33em 0"},
        {"h5", "display:block;font-weight:bold;font-size:0.83em;margin:1.67em 0"},
        {"h6", "display:block;font-weight:bold;font-size:0.67em;margin:2.33em 0"},
        {"ul ol", "display:block;margin:1em 0;padding-left:40px"},
        {"li", "display:list-item"},
        {"b strong", "font-weight:bolder"},
        {"i em cite var", "font-style:italic"},
        {"u ins", "text-decoration:underline"},
        {"s strike del", "text-decoration:line-through"},
        {"a", "text-decoration:underline;color:#0000EE"},
        {"code tt kbd samp", "font-family:monospace"},
        {"mark", "background:yellow;color:black"},
        {"sub", "vertical-align:sub;font-size:smaller"},
        {"sup", "vertical-align:super;font-size:smaller"},
        {"small", "font-size:smaller"},
        {"big", "font-size:larger"},
        {"nobr", "white-space:nowrap"},
        {"head title meta link", "display:none"}};
    for (const auto& [names, style] : styles)
        if (std::ranges::count(words(names), element) > 0)
            return style;
    return std::nullopt;
}

/// For `<font size>`, which runs from 1 to 7, or with a sign counts from 3. Null if it is no
/// number.
const char* numbered_font_size(std::string_view written) {
    constexpr std::array sizes{"10px", "13px", "16px", "18px", "24px", "32px", "48px"};
    const auto number = parse_integer(trim(written, "+ "));
    if (!number)
        return nullptr;
    const int base = is_ascii_digit(trim(written).front()) ? 0 : 3;
    return sizes.at(base + std::clamp(*number, 1 - base, 7 - base) - 1);
}

/// The browser's, then those that old attributes stand for, then the author's.
std::vector<Declaration> declarations_of(const Node& element, int list_depth) {
    const std::string_view name = element.local_name();
    std::vector<Declaration> all = css::parse_declarations(browser_style(name).value_or(""));
    if (is_one_of(name, {"ul", "ol"})) {
        constexpr std::array bullets{"disc", "circle", "square"};
        all.push_back(
            {"list-style", name == "ol" ? "decimal" : bullets.at(std::min(list_depth, 2))});
        if (list_depth > 0)
            all.push_back({"margin", "0"});
    }
    for (const auto& [attribute, property] : {std::pair("color", "color"),
                                              {"face", "font-family"},
                                              {"align", "text-align"},
                                              {"dir", "direction"}})
        if (element.has(attribute))
            all.push_back({property, std::string(element.get(attribute))});
    if (const char* size = name == "font" ? numbered_font_size(element.get("size")) : nullptr)
        all.push_back({"font-size", size});
    for (Declaration& declaration : css::parse_declarations(element.get("style")))
        all.push_back(std::move(declaration));
    return all;
}

Align alignment_of(std::string_view value) {
    if (value.ends_with("center"))
        return Align::centre;
    if (value.ends_with("end") || value.ends_with("right"))
        return Align::end;
    if (value.starts_with("space-"))
        return Align::space_between;
    return is_one_of(value, {"stretch", "normal"}) ? Align::stretch : Align::start;
}

/// Of one to four values. A side that has none takes its opposite's, or else the first.
std::string_view value_for(Side side, const std::vector<std::string_view>& values) {
    if (side < values.size())
        return values[side];
    return values.at(side == left && values.size() > 1 ? right : top);
}

class BoxStyler {
public:
    explicit BoxStyler(Box& box) : box_(box), look_(box.look) {}

    void apply(const Declaration& declaration) {
        const std::string& property = declaration.property;
        const std::string value = to_lower(declaration.value);
        if (is_one_of(value, {"inherit", "unset", "initial", "revert"}))
            return;
        apply_to_text(property, value);
        apply_to_edges(property, value);
        apply_to_size(property, value);
        apply_to_arrangement(property, value);
        // Any other property either needs one of these, or changes nothing that a label shows.
        const bool is_beyond =
            is_one_of(property, {"float", "transform", "rotate", "scale", "writing-mode",
                                 "column-count", "columns", "background-image", "zoom",
                                 "text-indent", "position", "top", "left", "flex-wrap"});
        if (is_beyond && !is_one_of(value, {"none", "auto", "0", "0px", "1", "static", "relative",
                                            "nowrap", "horizontal-tb"}))
            refuse(property, value);
    }

private:
    void apply_to_text(const std::string& property, const std::string& value) {
        if (property == "color") {
            look_.colour = value == "currentcolor" ? look_.colour : value;
        } else if (property == "opacity") {
            look_.opacity *= svg::parse_opacity(value);
        } else if (property == "visibility") {
            look_.is_visible = value == "visible";
        } else if (property == "line-height") {
            look_.line_factor = parse_number(value);
            look_.line_height = svg::parse_length(value, em(), em());
        } else if (property == "text-align") {
            look_.align = alignment_of(value);
        } else if (is_one_of(property, {"text-decoration", "text-decoration-line"})) {
            look_.decoration = decoration_from_parent_;
            for (const char* line : {"underline", "overline", "line-through"})
                if (contains(value, line) && !contains(look_.decoration, line))
                    look_.decoration += ' ' + std::string(line);
        } else if (property == "white-space") {
            look_.wraps = !is_one_of(value, {"nowrap", "pre"});
            look_.keeps_spaces = is_one_of(value, {"pre", "pre-wrap", "break-spaces"});
            look_.keeps_last_spaces = is_one_of(value, {"pre", "break-spaces"});
            look_.keeps_newlines = look_.keeps_spaces || value == "pre-line";
        } else if (is_one_of(property, {"text-wrap", "text-wrap-mode"})) {
            look_.wraps = value != "nowrap";
        } else if (is_one_of(property, {"word-wrap", "overflow-wrap", "word-break"})) {
            look_.breaks_long_words = value.starts_with("break-") || value == "anywhere";
        } else if (is_one_of(property, {"list-style", "list-style-type"})) {
            look_.list_style = words(value).front();
        }
    }

    /// `margin`, `padding` and `border`, whole or for one side.
    void apply_to_edges(const std::string& property, const std::string& value) {
        const auto parts = split(property, '-');
        if (!is_one_of(parts.front(), {"margin", "padding", "border"}))
            return;
        const auto values = css::split_outside_brackets(value, ascii_space);
        if (parts.back() == "radius")
            box_.radius = pixels(values.front()).value_or(0);
        const auto named = std::ranges::find(side_names, parts.size() > 1 ? parts[1] : "");
        const bool is_one_side = named != side_names.end();
        const std::string_view aspect = parts.size() > (is_one_side ? 2U : 1U) ? parts.back() : "";
        for (const Side side : {top, right, bottom, left}) {
            if (is_one_side && *named != side_names.at(side))
                continue;
            const std::string_view own = value_for(side, values);
            if (parts.front() == "border")
                apply_to_border(side, aspect, aspect.empty() ? values : std::vector{own});
            else if (aspect.empty())
                (parts.front() == "margin" ? box_.margin : box_.padding).at(side) =
                    pixels(own).value_or(0);
            if (parts.front() == "margin" && side == left)
                box_.is_centred = own == "auto";
        }
    }

    void apply_to_border(Side side, std::string_view aspect,
                         const std::vector<std::string_view>& values) {
        if (!is_one_of(aspect, {"", "width", "style", "color"}))
            return;
        if (aspect.empty())
            has_border_.at(side) = false;
        for (const std::string_view value : values) {
            if (const auto width = value == "thin" ? 1 : pixels(value))
                border_widths_.at(side) = *width;
            else if (is_one_of(value, {"solid", "dashed", "dotted", "double", "inset", "outset",
                                       "groove", "ridge", "none", "hidden"}))
                has_border_.at(side) = !is_one_of(value, {"none", "hidden"});
            else
                box_.border_colour.at(side) = value;
        }
        box_.border.at(side) = has_border_.at(side) ? border_widths_.at(side) : 0;
    }

    void apply_to_size(const std::string& property, const std::string& value) {
        static const std::map<std::string_view, std::optional<Length> Box::*> sizes{
            {"width", &Box::width},           {"min-width", &Box::min_width},
            {"max-width", &Box::max_width},   {"height", &Box::height},
            {"min-height", &Box::min_height}, {"max-height", &Box::max_height}};
        const auto size = sizes.find(property);
        if (size == sizes.end())
            return;
        if (contains(value, "("))
            refuse(property, value);
        const auto length = svg::parse_length(value, em(), 1);
        box_.*size->second = length && *length >= 0
                                 ? std::optional(Length{*length, value.ends_with('%')})
                                 : std::nullopt;
    }

    void apply_to_arrangement(const std::string& property, const std::string& value) {
        static const std::map<std::string_view, Display> displays{
            {"none", Display::none},
            {"inline", Display::inline_text},
            {"inline-block", Display::inline_block},
            {"block", Display::block},
            {"flow-root", Display::block},
            {"list-item", Display::list_item},
            {"flex", Display::flex},
            {"inline-flex", Display::inline_flex},
            {"table", Display::table},
            {"table-cell", Display::table_cell}};
        if (property == "display" && !displays.contains(value))
            refuse(property, value);
        else if (property == "display")
            box_.display = displays.at(value);
        else if (property == "box-sizing")
            box_.sizes_include_border = value == "border-box";
        else if (property == "overflow")
            box_.clips = is_one_of(value, {"hidden", "clip"});
        else if (property == "vertical-align")
            box_.vertical_align = value;
        else if (property == "flex-direction")
            box_.is_column = value == "column";
        else if (property == "justify-content")
            box_.justify = alignment_of(value);
        else if (property == "align-items")
            box_.align_items = alignment_of(value);
        else if (is_one_of(property, {"background", "background-color"}))
            set_background(value);
    }

    void set_background(const std::string& value) {
        if (contains(value, "url(") || contains(value, "gradient("))
            refuse("background", value);
        box_.background.clear();
        for (const std::string_view word : css::split_outside_brackets(value, ascii_space))
            if (!is_one_of(word, {"none", "transparent", "repeat", "scroll", "/", "auto"}) &&
                !word.ends_with("-box") && !pixels(word))
                box_.background = word;
    }

    double em() const { return look_.style.font.size; }
    std::optional<double> pixels(std::string_view value) const {
        return svg::parse_length(value, em(), 0);
    }

    [[noreturn]] void refuse(const std::string& property, const std::string& value) const {
        reject(
            *box_.node,
            fmt::format("in a label has {}: {}, which figrender cannot lay out", property, value),
            keep_to_labels);
    }

    Box& box_;
    TextLook& look_;
    std::string decoration_from_parent_ = look_.decoration;
    std::array<bool, 4> has_border_{};
    std::array<double, 4> border_widths_{3, 3, 3, 3}; // CSS's `medium`.
};

/// The font comes first, because other lengths are in its ems.
Style font_style_of(const Node& element, const std::vector<Declaration>& declarations,
                    const Style& parent) {
    Node font{.name = element.name, .line = element.line};
    for (const auto& [property, value, important] : declarations)
        if (property.starts_with("font-") ||
            is_one_of(property, {"letter-spacing", "word-spacing", "direction", "text-transform"}))
            if (value != "initial")
                font.attributes[property] = value;
    if (element.has("lang"))
        font.attributes["lang"] = element.get("lang");
    return compute_style(font, parent);
}

void read_children(Box& box, int list_depth) {
    for (const Node& node : box.node->children) {
        Box child{&node, box.look};
        if (node.is_element()) {
            const auto declarations = declarations_of(node, list_depth);
            child.look.style = font_style_of(node, declarations, box.look.style);
            if (node.local_name() == "a")
                child.look.link = node.get("href");
            const auto display = std::ranges::find(declarations.rbegin(), declarations.rend(),
                                                   "display", &Declaration::property);
            if (display != declarations.rend() && display->value == "none")
                continue;
            if (!node.is_html() || !browser_style(node.local_name()))
                reject(node, "in a label cannot be outlined", keep_to_labels);
            BoxStyler styler(child);
            for (const Declaration& declaration : declarations)
                styler.apply(declaration);
            read_children(child, list_depth + (is_one_of(node.local_name(), {"ul", "ol"}) ? 1 : 0));
        }
        box.children.push_back(std::move(child));
    }
}

} // namespace

bool Box::is_white_space() const {
    return is_text() && trim(node->text).empty();
}

Box read_boxes(const Node& foreign_object, const Style& inherited) {
    Box box{&foreign_object, {inherited}, Display::block};
    box.look.style.decorations.clear();
    if (const auto colour = inherited.paint.find("color"); colour != inherited.paint.end())
        box.look.colour = colour->second;
    BoxStyler styler(box);
    for (const char* property : {"text-align", "line-height"})
        if (foreign_object.has(property))
            styler.apply({property, std::string(foreign_object.get(property))});
    read_children(box, 0);
    return box;
}

} // namespace figrender::typeset::html
