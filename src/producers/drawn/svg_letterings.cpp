// Which `<text>`s are one label. Tools write a label as one element for each line, for each change
// of font, or for each pair of letters that they kern.

#include "base/containers.hpp"
#include "base/strings.hpp"
#include "catalog/label.hpp"
#include "producers/drawn/passage.hpp"
#include "producers/drawn/text_lines.hpp"

#include <algorithm>
#include <cmath>

namespace figrender::drawn {
namespace {

using fit::Text;
using svg::Point;

// From one baseline of a label to the next, in ems.
constexpr double tightest_pitch = 0.85;
constexpr double usual_pitch = 1.2;
constexpr double loosest_pitch = 1.55;

/// In ems. What a tool has lined up differs by less.
constexpr double in_line = 0.1;

/// In ems, from the end of a line.
constexpr double farthest_row_shape = 2;

/// A label so far. Its lines are in the units of its first text.
struct Draft {
    std::vector<const Text*> texts;
    std::vector<TextLine> lines;

    bool is_scattered() const {
        return std::ranges::adjacent_find(lines, [](const TextLine& upper, const TextLine& lower) {
                   const double gap = std::max(lower.left - upper.right, upper.left - lower.right);
                   return lower.at.y < upper.at.y + lower.em / 2 ||
                          gap > upper.doubt + lower.doubt + lower.em;
               }) != lines.end();
    }
};

bool can_be_joined(const Draft& draft) {
    const Text& text = *draft.texts.front();
    return !draft.lines.empty() && text.showing == Text::Showing::in_place &&
           !text.style().is_vertical;
}

/// The lines of `next` in the units of `draft`, if nothing but their places keeps the two apart.
std::vector<TextLine> lines_after(const Draft& draft, const Draft& next) {
    const Text& first = *draft.texts.front();
    const Text& other = *next.texts.front();
    if (!can_be_joined(draft) || !can_be_joined(next) ||
        first.shapes_before != other.shapes_before ||
        first.is_for_one_language != other.is_for_one_language || first.effects != other.effects)
        return {};
    const auto [a, b, c, d, x, y] =
        svg::inverse(first.to_picture).value_or(svg::Matrix()) * other.to_picture;
    if (std::abs(a - 1) + std::abs(b) + std::abs(c) + std::abs(d - 1) > 0.01)
        return {};
    std::vector<TextLine> lines = next.lines;
    for (TextLine& line : lines)
        line.move_by({x, y});
    return lines;
}

bool lines_up(const TextLine& upper, const TextLine& lower) {
    if (upper.anchor != lower.anchor)
        return false;
    const double slack = upper.em / 2 + (upper.doubt + lower.doubt) / 2;
    return std::abs(upper.at.x - lower.at.x) < in_line * upper.em ||
           (upper.anchor == 0 && (std::abs(upper.middle().x - lower.middle().x) < slack ||
                                  std::abs(upper.right - lower.right) < slack));
}

class Joiner {
public:
    explicit Joiner(const fit::Outlines& outlines) : outlines_(outlines) {}

    /// Two numbers side by side are two cells, or two marks of an axis.
    bool join_in_line(Draft& draft, const Draft& next) const {
        const std::vector<TextLine> lines = lines_after(draft, next);
        if (lines.empty() || !draft.lines.back().runs_into(lines.front()) ||
            !catalog::has_letters(draft.lines.back().text() + lines.front().text()) ||
            is_line_between(draft, lines.front()))
            return false;
        draft.lines.back().extend(lines.front());
        draft.lines.insert(draft.lines.end(), lines.begin() + 1, lines.end());
        append(draft.texts, next.texts);
        return true;
    }

    bool join_below(Draft& draft, const Draft& next) const {
        const std::vector<TextLine> lines = lines_after(draft, next);
        if (lines.empty() || next.is_scattered())
            return false;
        const TextLine& upper = draft.lines.back();
        const TextLine& lower = lines.front();
        const double pitch = (lower.at.y - upper.at.y) / upper.em;
        const double earlier_pitch =
            draft.lines.size() > 1 ? (upper.at.y - draft.lines.end()[-2].at.y) / upper.em : pitch;
        if (!(tightest_pitch <= pitch && pitch <= loosest_pitch) ||
            std::abs(pitch - earlier_pitch) > 2 * in_line ||
            longest_of(upper.spans).wrappers.back().appearance !=
                longest_of(lower.spans).wrappers.back().appearance ||
            !lines_up(upper, lower) || (is_line_between(draft, lower) && !are_grouped(draft, next)))
            return false;
        if (!catalog::has_letters(upper.text()) || !catalog::has_letters(lower.text()) ||
            are_rows(draft, lower))
            return false;
        append(draft.lines, lines);
        append(draft.texts, next.texts);
        return true;
    }

private:
    bool is_line_between(const Draft& draft, const TextLine& next) const {
        const svg::Matrix& to_picture = draft.texts.front()->to_picture;
        return outlines_.separates(to_picture(draft.lines.back().middle()),
                                   to_picture(next.middle()));
    }

    /// Whether each of two lines has a shape of its own beside it: a bar, a swatch or an arrow.
    bool are_rows(const Draft& draft, const TextLine& lower) const {
        const svg::Matrix& to_picture = draft.texts.front()->to_picture;
        const svg::Matrix to_text = svg::inverse(to_picture).value_or(svg::Matrix());
        const double pitch = lower.at.y - draft.lines.back().at.y;
        const auto has_own_shape = [&](const TextLine& line) {
            const double reach = farthest_row_shape * line.em + line.doubt;
            const svg::Rect row{line.left - reach, line.middle().y - pitch * 0.6,
                                line.right - line.left + 2 * reach, pitch * 1.2};
            return std::ranges::any_of(
                outlines_.shapes_near(fit::mapped(row, to_picture)), [&](std::size_t index) {
                    const fit::Shape& shape = outlines_.scene().shapes[index];
                    const svg::Rect bounds = fit::mapped(shape.bounds, to_text);
                    return shape.is_painted() && !outlines_.blends_in(index) && row.y <= bounds.y &&
                           bounds.bottom() <= row.bottom() &&
                           std::abs(bounds.centre().y - line.middle().y) < pitch / 4 &&
                           fit::separation(row, bounds) < 0;
                });
        };
        return has_own_shape(draft.lines.back()) && has_own_shape(lower);
    }

    /// As draw.io has the lines of a label, between which its edge may run.
    static bool are_grouped(const Draft& draft, const Draft& next) {
        const Text& first = *draft.texts.front();
        const std::vector<Node>& siblings = first.parent->children;
        return first.parent == next.texts.front()->parent && first.parent->name == "g" &&
               std::all_of(siblings.begin() + 1, siblings.end(), [&](const Node& sibling) {
                   return sibling.name == "text" && sibling.get("x") == first.node->get("x");
               });
    }

    const fit::Outlines& outlines_;
};

template <typename Join>
std::vector<Draft> joined(std::vector<Draft> drafts, const Join& join) {
    std::vector<Draft> result;
    for (Draft& draft : drafts)
        if (result.empty() || !join(result.back(), draft))
            result.push_back(std::move(draft));
    return result;
}

/// Where a line of the original is, and how it looks.
struct Slot {
    Point at;
    double em = 0;
    Wrappers wrappers;
    std::string indent;
};

/// What a translation is written into.
struct Form {
    Node text;
    std::vector<Slot> slots;
    bool is_scattered = false;
    bool is_vertical = false;

    Point place_of(std::size_t line, std::size_t count) const {
        if (line < slots.size() && (count == slots.size() || is_scattered))
            return slots[line].at;
        const std::size_t from = is_scattered ? slots.size() - 1 : 0;
        const Slot& first = slots[from];
        const double own_pitch =
            from + 1 < slots.size() ? slots[from + 1].at.y - first.at.y : usual_pitch * first.em;
        return {first.at.x, first.at.y + std::min(own_pitch, loosest_pitch * first.em) *
                                             static_cast<double>(line - from)};
    }

    void put(std::vector<std::vector<Node>> lines, std::optional<Node>& label) const {
        label = text;
        for (std::size_t i = 0; i < lines.size(); ++i) {
            const Slot& slot = slots[std::min(i, slots.size() - 1)];
            if (lines.size() == slots.size() && !slot.indent.empty())
                lines[i].insert(lines[i].begin(), svg::character_data(slot.indent));
            Node& line =
                label->children.emplace_back(wrapped_in(slot.wrappers, std::move(lines[i])));
            const Point at = place_of(i, lines.size());
            line.attributes["x"] = format_number(is_vertical ? -at.y : at.x, 9);
            line.attributes["y"] = format_number(is_vertical ? at.x : at.y, 9);
        }
    }
};

/// A message leaves out the tags that do nothing, but a translation of its pieces may have any.
Markup markup_of(const Draft& draft, std::string_view source) {
    Markup markup;
    for (const Text* text : draft.texts)
        svg::for_each_element(*text->node, [&](const Node& element) {
            if (is_one_of(element.name, {"tspan", "a"})) {
                Wrapper wrapper = wrapper_for(element, source);
                wrapper.element = without_places(std::move(wrapper.element));
                markup.allow(wrapper);
            }
        });
    return markup;
}

Passage passage_of(Draft& draft, std::string_view source) {
    const Text& first = *draft.texts.front();
    Form form{without_places(
                  {.name = "text", .attributes = first.node->attributes, .line = first.node->line}),
              {},
              draft.is_scattered(),
              first.style().is_vertical};
    // Each line has these, and they would add up.
    for (const char* name : {"text-decoration", "text-decoration-line", "baseline-shift"})
        form.text.take(name);

    Passage passage{.start = draft.lines.front().start, .end = draft.lines.back().end};
    Markup markup = markup_of(draft, source);
    std::vector<std::string> lines;
    for (TextLine& line : draft.lines) {
        const std::string text = line.text();
        const std::size_t indent = first.style().keeps_spaces ? text.find_first_not_of(' ') : 0;
        form.slots.push_back(
            {line.at, line.em, line.take_shared_wrappers(), text.substr(0, indent)});
        lines.push_back(markup.write(line.spans));
        passage.has_letters |= catalog::has_letters(text);
    }
    const std::string line_end = is_column(lines) ? "" : "\n";
    passage.message = join(lines, line_end);
    for (const TextLine& line : draft.lines)
        for (std::size_t i = 0; i < line.part_tags.size(); ++i)
            passage.parts.push_back({i == 0 ? line_end : line.joints.at(i - 1), line.part_tags[i]});
    passage.read = [markup](std::string_view translation) {
        return transformed(split(translation, '\n'),
                           [&](std::string_view line) { return markup.read(trim(line)); });
    };
    passage.put = std::bind_front(&Form::put, std::move(form));
    return passage;
}

} // namespace

std::vector<Lettering> svg_letterings(const fit::Outlines& outlines, std::string_view source) {
    std::vector<Draft> drafts;
    for (const Text& text : outlines.scene().texts)
        if (auto lines = text.is_html() ? std::vector<TextLine>() : lines_of(text, source);
            !lines.empty())
            drafts.push_back({{&text}, std::move(lines)});
    const Joiner joiner(outlines);
    drafts = joined(std::move(drafts), std::bind_front(&Joiner::join_in_line, joiner));
    drafts = joined(std::move(drafts), std::bind_front(&Joiner::join_below, joiner));
    std::vector<Lettering> letterings;
    letterings.reserve(drafts.size());
    for (Draft& draft : drafts)
        letterings.push_back(
            {{draft.texts, std::nullopt, draft.is_scattered()}, {passage_of(draft, source)}});
    return letterings;
}

} // namespace figrender::drawn
