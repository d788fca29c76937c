#include "typeset/typeset.hpp"

#include "base/strings.hpp"
#include "css/cascade.hpp"
#include "shapes/paintwork.hpp"
#include "svg/ids.hpp"
#include "text/breaks.hpp"
#include "text/font_set.hpp"
#include "typeset/flatten.hpp"
#include "typeset/html_label.hpp"
#include "typeset/text_paint.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <iterator>
#include <utility>

namespace figrender::typeset {
namespace {

/// What an element inherits from its place in the tree.
struct Context {
    Style style;
    Rect viewport{0, 0, svg::unknown_length, svg::unknown_length};
    std::optional<Matrix> to_picture; ///< Unknown in definitions and nested viewports.
    bool in_clip_path = false;
};

void append(std::vector<Node>& nodes, std::vector<Node> more) {
    std::ranges::move(more, std::back_inserter(nodes));
}

void normalise_numbers(Node& element) {
    for (auto& [name, value] : element.attributes)
        if (is_one_of(name, {"x", "y", "x1", "y1", "x2", "y2", "cx", "cy", "r", "rx", "ry", "width",
                             "height", "stroke-width"}))
            if (const auto number = parse_number(value))
                value = format_number(*number, 6);
}

bool is_description(const Node& node) {
    return is_one_of(node.name, {"title", "desc"});
}

class Typesetter {
public:
    Typesetter(const FontSet& fonts, const Options& options, Findings& findings)
        : fonts_(fonts), options_(options), findings_(findings) {}

    Faces run(Node& root) {
        Context context{root_style(root, options_)};
        if (!options_.language.empty()) {
            root.take("lang");
            root.attributes["xml:lang"] = options_.language;
        }
        if (const auto box = view_box(root)) {
            picture_ = *box;
            context.to_picture = Matrix();
        }
        visit(root, enter(root, context, true));
        if (auto definitions = glyphs_.take_definitions(); !definitions.empty()) {
            const auto after_title = std::ranges::find_if_not(root.children, is_description);
            root.children.insert(after_title, {"defs", {}, std::move(definitions)});
        }
        return std::move(faces_);
    }

private:
    static Context enter(const Node& element, const Context& parent, bool is_root = false) {
        Context context{compute_style(element, parent.style), parent.viewport, std::nullopt,
                        element.name == "clipPath"};
        if (is_one_of(element.name, {"svg", "symbol"}))
            context.viewport = viewport_of(element, parent.viewport);
        const bool is_plainly_placed =
            (is_root || is_one_of(element.name, {"g", "a", "text"})) && !element.has("clip-path") &&
            element.get("display") != "none" && !contains(element.get("style"), "transform");
        if (const auto transform = svg::parse_transform(element.get("transform"));
            is_plainly_placed && parent.to_picture && transform)
            context.to_picture = *parent.to_picture * *transform;
        return context;
    }

    void visit(Node& element, const Context& context) {
        // `font-size` stays, for lengths in ems.
        std::erase_if(element.attributes, [](const auto& each) {
            return css::is_text_property(each.first) && each.first != "font-size";
        });
        element.take("systemLanguage");
        normalise_numbers(element);
        std::vector<Node> children;
        for (Node& child : element.children) {
            if (child.name == "text") {
                findings_.attempt([&] { append(children, replace_text(child, context)); });
                continue;
            }
            if (child.name == "foreignObject") {
                const Node label = std::exchange(child, {"g"});
                findings_.attempt([&] {
                    child = label_as_text(label, compute_style(label, context.style),
                                          context.viewport, fonts_);
                });
                if (child.children.empty())
                    continue;
            }
            if (child.is_element())
                visit(child, child.children.empty() ? context : enter(child, context));
            children.push_back(std::move(child));
        }
        element.children = std::move(children);
    }

    std::vector<Node> replace_text(const Node& text, const Context& parent) {
        if (contains(text.get("style"), "transform-box:") &&
            !contains(text.get("style"), "view-box"))
            reject(
                text, "is transformed about its own box, which depends on the reader's fonts",
                "remove transform-box and name the point, as in transform=\"rotate(-90 20 50)\"");
        Context context = enter(text, parent);
        // Vertical text is laid out along x, and then turned.
        const bool is_vertical = context.style.is_vertical;
        if (is_vertical && context.to_picture)
            context.to_picture = *context.to_picture * Matrix{0, 1, -1, 0};
        std::vector<Run> runs = lay_out(text, context.style, context.viewport, fonts_);
        std::erase_if(runs, [](const Run& run) { return run.style().font.size < 1e-6; });
        if (runs.empty())
            return {};
        bool needs_outlines = options_.mode == TextMode::outline || is_vertical;
        for (const Run& run : runs) {
            note_absent_font(run);
            for (const Glyph& glyph : run.shaped.glyphs) {
                needs_outlines |= glyph.face->origin() == Face::Origin::embedded;
                if (glyph.face->origin() == Face::Origin::default_set)
                    faces_.insert(glyph.face);
            }
        }
        if (options_.warns_of_cut_off)
            warn_if_cut_off(text, runs, context);

        Node group = group_for(text);
        if (is_vertical)
            append_transform(group, "rotate(90)");
        const PaintTarget target{parent.style.paint, fonts_, parent.in_clip_path};
        std::vector<Node> nodes = needs_outlines ? paint_outlines(runs, target, glyphs_)
                                                 : paint_system_text(runs, target);
        if (parent.in_clip_path) {
            for (Node& node : nodes)
                if (group.has("transform") && !node.has("transform"))
                    node.attributes["transform"] = group.get("transform");
            return nodes;
        }

        // Effects are sized by their element's box, which must not depend on the reader's fonts.
        Node effects{"g"};
        for (const char* effect : {"filter", "mask", "clip-path"})
            if (const auto value = group.take(effect))
                effects.attributes[effect] = *value;
        if (needs_outlines)
            append(group.children, paint_hidden_text(runs, target));
        if (effects.attributes.empty()) {
            append(group.children, std::move(nodes));
        } else {
            effects.children.push_back(
                rect_element(cell_bounds(runs, fonts_), {{"fill", "none"}, {"stroke", "none"}}));
            append(effects.children, std::move(nodes));
            group.children.push_back(std::move(effects));
        }
        const bool needs_group =
            !group.attributes.empty() ||
            (!group.children.empty() && is_description(group.children.front()));
        return needs_group ? std::vector{std::move(group)} : std::move(group.children);
    }

    /// A group with those attributes and children of `text` that are not about text.
    static Node group_for(const Node& text) {
        Node group{"g", text.attributes};
        std::erase_if(group.attributes, [](const auto& each) {
            return css::is_text_property(each.first) || css::is_paint_property(each.first) ||
                   is_one_of(each.first, {"x", "y", "dx", "dy", "rotate", "textLength",
                                          "lengthAdjust", "systemLanguage"});
        });
        std::ranges::copy_if(text.children, std::back_inserter(group.children), is_description);
        return group;
    }

    void note_absent_font(const Run& run) {
        const FontChain& chain = fonts_.chain(run.style().font);
        if (!chain.absent.empty() && absent_fonts_.insert(chain.absent).second)
            findings_.add(
                {Severity::note,
                 {.line = run.span->line},
                 fmt::format("the font '{}' is not in the font set; {} stands in", chain.absent,
                             fonts_.first_face(run.style().font).info().families.front()),
                 "to use the real one, put its files in the project's fonts folder"});
    }

    bool leaves_picture(const Rect& box, const Matrix& to_picture) const {
        // A sliver that no reader would miss.
        const double slack = std::max(picture_.width, picture_.height) / 2000;
        return !std::ranges::all_of(box.corners(), [&](Point corner) {
            return picture_.grown(slack).holds(to_picture(corner));
        });
    }

    void warn_if_cut_off(const Node& text, const std::vector<Run>& runs, const Context& context) {
        if (!context.to_picture || !leaves_picture(cell_bounds(runs, fonts_), *context.to_picture))
            return;
        for (const Run& run : runs) {
            const double size = run.style().font.size;
            const auto is_cut_off = [&](const Glyph& glyph) {
                const GlyphBox ink = glyph.face->box(glyph.id);
                return ink.width > 0 &&
                       leaves_picture({run.origin.x + (glyph.x + ink.left * size) * run.stretch,
                                       run.origin.y + glyph.y + ink.top * size,
                                       ink.width * size * run.stretch, ink.height * size},
                                      *context.to_picture);
            };
            if (!run.is_upright && std::ranges::any_of(run.shaped.glyphs, is_cut_off))
                findings_.add(
                    {Severity::warning,
                     {.line = text.line},
                     "the text " + quote_string(run.text) + " leaves the viewBox and is cut off",
                     "move or shorten it, or enlarge the picture"});
        }
    }

    const FontSet& fonts_;
    const Options& options_;
    Findings& findings_;
    Rect picture_;
    GlyphTable glyphs_;
    Faces faces_;
    std::set<std::string> absent_fonts_;
};

} // namespace

Style root_style(const Node& root, const Options& options) {
    Style style;
    style.font.fallback_forms = guess_han_forms(text_of(root));
    style.font.keeps_metrics = options.keeps_metrics;
    return style;
}

Result<Faces> set_text(Node& root, const FontSet& fonts, const Options& options) {
    Findings findings;
    Faces faces;
    findings.attempt([&] {
        const std::vector<EmbeddedFont> embedded =
            options.embedded_fonts ? *options.embedded_fonts
                                   : flatten(root, findings, options.branch_language);
        derive_ids(root, svg::OtherIds::keep);
        faces = embedded.empty()
                    ? Typesetter(fonts, options, findings).run(root)
                    : Typesetter(FontSet(fonts, embedded), options, findings).run(root);
        shapes::size_from_content(root);
    });
    Diagnostics diagnostics = findings.all();
    if (!has_errors(diagnostics))
        return {std::move(faces), std::move(diagnostics)};
    std::erase_if(diagnostics,
                  [](const Diagnostic& each) { return each.severity != Severity::error; });
    std::ranges::stable_sort(diagnostics, {},
                             [](const Diagnostic& each) { return each.location.line; });
    throw InputError(std::move(diagnostics));
}

} // namespace figrender::typeset
