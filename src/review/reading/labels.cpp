#include "review/reading/labels.hpp"

#include "base/containers.hpp"
#include "base/strings.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

namespace figrender::review {
namespace {

using raster::PlacedText;
using shapes::Painted;
using svg::Point;
using svg::Rect;

std::string tidied(std::string_view text) {
    const std::string spaced = replace_all(text, "\u00A0", " ");
    const auto pieces = words(spaced);
    return join({pieces.begin(), pieces.end()}, " ");
}

/// PlantUML writes a line as one `<text>` for each word or style. Nothing unless `text` goes on
/// where `previous` ends; otherwise what lies between them.
std::optional<std::string> joint(const PlacedText& previous, const PlacedText& text) {
    // In ems.
    constexpr double kerning = 0.1;
    constexpr double widest_space = 0.4;
    const Point end = previous.matrix({previous.length, 0});
    const double size = text.matrix.a;
    const double gap = (text.matrix.e - end.x) / size;
    const bool may_be_a_script = size != previous.matrix.a;
    const bool is_on_another_line =
        std::abs(text.matrix.f - end.y) > size * (may_be_a_script ? 0.5 : kerning);
    if (size <= 0 || is_on_another_line || gap < -kerning || gap > widest_space)
        return std::nullopt;
    return gap > kerning ? " " : "";
}

bool is_icon(const PlacedText& text, const PlacedText& next,
             const std::vector<Painted>& paintwork) {
    const Rect letter = box_of(text);
    const auto encircles = [&](const Painted& shape) {
        return shape.node->name == "ellipse" && shape.bounds.holds(letter.centre()) &&
               shapes::is_icon_of_class(shape.bounds, box_of(next));
    };
    return text.text.size() == 1 && std::ranges::any_of(paintwork, encircles);
}

std::vector<InkedLabel> lines_of(const std::vector<PlacedText>& texts,
                                 const std::vector<Painted>& paintwork) {
    std::vector<InkedLabel> lines;
    const PlacedText* previous = nullptr;
    for (const PlacedText& text : texts) {
        const bool is_letter_of_icon =
            &text != &texts.back() && is_icon(text, *(&text + 1), paintwork);
        const bool may_go_on = previous && !is_letter_of_icon && previous->group == text.group;
        if (const auto between = may_go_on ? joint(*previous, text) : std::nullopt) {
            Label& line = lines.back().label;
            line.text += *between + text.text;
            line.box = line.box.joined(box_of(text));
        } else {
            // An icon is written as a stereotype, which names nothing.
            lines.push_back({{.text = is_letter_of_icon ? "«" + text.text + "»" : text.text,
                              .box = box_of(text),
                              .first_piece = tidied(text.text),
                              .is_icon = is_letter_of_icon},
                             {},
                             text.matrix({})});
        }
        previous = is_letter_of_icon ? nullptr : &text;
    }
    return lines;
}

/// Besides glyphs, typesetting makes paths of underlines and of text with a stroke.
bool draws(const Painted& painted, const Label& label) {
    if (painted.kind == Painted::Kind::glyphs)
        return label.box.holds(shapes::bounds_of(painted.contours.front().points).centre());
    return label.box.grown(label.box.height / 4).encloses(painted.bounds) &&
           painted.bounds.width > label.box.height / 2;
}

/// Labels and their ink come in the same order, so each search starts where the last one ended.
void find_ink(std::vector<InkedLabel>& lines, const std::vector<Painted>& paintwork,
              const Looks& looks) {
    std::size_t last = 0;
    for (std::size_t order = 0; order < paintwork.size(); ++order) {
        const Painted& painted = paintwork[order];
        const bool is_glyphs = painted.kind == Painted::Kind::glyphs;
        if (!is_glyphs &&
            (painted.node->name != "path" || painted.node->get("pointer-events") != "none"))
            continue;
        // Labels may overlap, so the next one has a run that starts where it does.
        if (is_glyphs && last + 1 < lines.size() && !lines[last].ink.empty() &&
            distance(painted.to_picture({}), lines[last + 1].start) < 0.1)
            ++last;
        for (std::size_t step = 0;
             step < (is_glyphs ? lines.size() : std::min<std::size_t>(2, lines.size())); ++step) {
            auto& [label, ink, start] = lines[(last + step) % lines.size()];
            if (!draws(painted, label))
                continue;
            label.order = ink.empty() ? order : label.order;
            looks.add_ink(painted, label.look);
            append(label.glyphs, glyph_sizes(painted));
            ink.push_back(&painted);
            last = (last + step) % lines.size();
            break;
        }
    }
}

/// A formula is outlines, and says what it was written as.
void add_formulas(std::vector<InkedLabel>& lines, const svg::Node& root,
                  const std::vector<Painted>& paintwork, const Looks& looks) {
    std::map<const svg::Node*, const svg::Node*> formula_of;
    for_each_element(root, [&](const svg::Node& group) {
        if (group.get("role") == "math")
            for (const svg::Node& part : group.children)
                formula_of[&part] = &group;
    });
    if (formula_of.empty())
        return;
    const svg::Node* current = nullptr;
    for (std::size_t order = 0; order < paintwork.size(); ++order) {
        const Painted& part = paintwork[order];
        const svg::Node* const formula = value_or_empty(formula_of, part.node);
        if (!formula || part.is_text())
            continue;
        if (std::exchange(current, formula) != formula) {
            const std::string source(formula->get("aria-label"));
            lines.push_back(
                {{.text = source, .box = part.bounds, .first_piece = source, .order = order}});
        }
        InkedLabel& line = lines.back();
        line.label.box = line.label.box.joined(part.bounds);
        looks.add_ink(part, line.label.look);
        line.ink.push_back(&part);
    }
    std::ranges::stable_sort(lines, {}, [](const InkedLabel& line) { return line.label.order; });
}

} // namespace

std::vector<InkedLabel> labels_of(const raster::Picture& picture,
                                  const std::vector<Painted>& paintwork, const Looks& looks) {
    std::vector<InkedLabel> lines = lines_of(picture.texts, paintwork);
    find_ink(lines, paintwork, looks);
    std::size_t order = 0;
    for (auto& [label, ink, start] : lines) {
        label.text = tidied(label.text);
        order = label.order = ink.empty() ? order : label.order;
    }
    add_formulas(lines, picture.root, paintwork, looks);
    std::erase_if(lines, [](const InkedLabel& line) { return line.label.text.empty(); });
    return lines;
}

} // namespace figrender::review
