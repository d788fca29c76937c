#include "base/containers.hpp"
#include "base/pattern.hpp"
#include "base/strings.hpp"
#include "review/reading/parts.hpp"
#include "svg/names.hpp"

#include <algorithm>
#include <cmath>

namespace figrender::review {
namespace {

using shapes::Painted;

void add_group(Part& part, const NamedGroup& group, const Contents& contents) {
    const bool is_new = part.shapes.empty() && part.labels.empty();
    std::vector<svg::Rect> boxes =
        transformed(group.shapes, [](const Drawn& each) { return each.shape->bounds; });
    append(boxes,
           transformed(group.labels, [&](Index label) { return contents.labels[label].box; }));
    if (is_new) {
        part.box = boxes.front();
        part.order = group.shapes.empty() ? contents.labels[group.labels.front()].order
                                          : group.shapes.front().order;
    }
    for (const svg::Rect& box : boxes)
        part.box = part.box.joined(box);
    append(part.labels, group.labels);
    const auto caption = std::ranges::find_if(
        part.labels, [&](Index label) { return !contents.labels[label].text.starts_with("«"); });
    if (caption != part.labels.end())
        part.caption = *caption;
}

/// The shapes that make the line of an edge, and not its heads: its longest path, or for a message
/// its level and upright strokes.
std::vector<const Painted*> shaft_of(const NamedGroup& edge) {

    std::vector<const Painted*> paths;
    std::vector<const Painted*> strokes;
    for (const auto& [shape, order] : edge.shapes) {
        const auto [x, y, width, height] = shape->bounds;
        if (is_line(*shape) && shape->node->name == "path")
            paths.push_back(shape);
        else if (shape->node->name == "line" && (width == 0 || height == 0 || width > longest_head))
            strokes.push_back(shape);
    }
    if (paths.empty())
        return strokes;
    return {std::ranges::max(
        paths, {}, [](const Painted* path) { return path->bounds.width + path->bounds.height; })};
}

/// Each piece of a head is fixed to its end of the line. What lies further off, such as a note, is
/// not.
void add_heads(Part& arrow, const NamedGroup& edge, const std::vector<const Painted*>& shaft,
               const Looks& looks) {
    constexpr double reach_of_head = 4;
    constexpr double on_the_tip = 1.5;
    Look& look = arrow.shapes.front().look;
    for (const auto& [shape, order] : edge.shapes) {
        const bool is_paper_of_label = shape->node->name == "rect" && !is_stroked(*shape);
        if (is_paper_of_label || std::ranges::count(shaft, shape) > 0)
            continue;
        look.colours.merge(looks.of_shape(*shape).colours);
        const svg::Point centre = shape->bounds.centre();
        const std::size_t end =
            distance(centre, arrow.line.front()) < distance(centre, arrow.line.back()) ? 0 : 1;
        const svg::Point tip = end == 0 ? arrow.line.front() : arrow.line.back();
        // The line of a plain triangle stops at its base.
        const bool starts_at_tip =
            std::ranges::any_of(shape->contours.front().points, [&](svg::Point corner) {
                return distance(corner, tip) < on_the_tip;
            });
        const std::string head =
            head_of(*shape) +
            (starts_at_tip && head_of(*shape).ends_with("triangle") && !arrow.is_message
                 ? ", inverted"
                 : "");
        look.style.insert(head);
        if (distance_to(shape->bounds, tip) < reach_of_head)
            arrow.heads.at(end).insert(head);
    }
}

/// PlantUML draws some lines from their second end.
void run_from_first_end(Part& arrow, const Contents& contents) {
    const auto misfit = [&](svg::Point first, svg::Point second) {
        const auto away = [&](std::optional<Index> end, svg::Point point) {
            return end ? distance_to(contents.parts[*end].box, point) : 0;
        };
        return away(arrow.ends[0], first) + away(arrow.ends[1], second);
    };
    if (misfit(arrow.line.back(), arrow.line.front()) <
        misfit(arrow.line.front(), arrow.line.back()))
        std::ranges::reverse(arrow.line);
}

/// PlantUML names the one participant at both ends of a message from or to the outside.
void open_outer_end(Part& message, const Contents& contents) {
    if (!message.is_message || message.line.size() != 2 || !message.ends[0] ||
        message.ends[0] != message.ends[1])
        return;
    const double lifeline = contents.parts[*message.ends[0]].box.centre().x;
    const bool starts_outside =
        std::abs(message.line[0].x - lifeline) > std::abs(message.line[1].x - lifeline);
    message.ends.at(starts_outside ? 0 : 1).reset();
}

Part arrow_of(const NamedGroup& edge, const std::map<std::string, Index, std::less<>>& elements,
              const Contents& contents, const Looks& looks) {
    Part arrow{.kind = Part::Kind::arrow, .is_message = has_class(*edge.node, "message")};
    add_group(arrow, edge, contents);
    for (std::size_t i = 0; i < arrow.ends.size(); ++i) {
        if (const auto end = elements.find(edge.node->get(svg::end_attributes.at(i)));
            end != elements.end())
            arrow.ends.at(i) = end->second;
        arrow.ports.at(i) = edge.node->get(svg::port_attributes.at(i));
    }
    const std::vector<const Painted*> shaft = shaft_of(edge);
    arrow.shapes.push_back({arrow.box, shaft.empty() ? Look() : looks.of_shape(*shaft.front())});
    arrow.line = shaft.empty() ? arrow.box.corners() : shaft.front()->contours.front().points;
    for (std::size_t i = 1; i < shaft.size(); ++i)
        shapes::lengthen(arrow.line, shaft[i]->contours.front().points);
    run_from_first_end(arrow, contents);
    open_outer_end(arrow, contents);
    add_heads(arrow, edge, shaft, looks);
    return arrow;
}

/// Whether most of them rise by one small step, or have levels, as 1.2 has.
bool count_up(const std::vector<std::string_view>& numbers) {
    constexpr int largest_step = 100;
    std::map<int, std::size_t> steps;
    for (std::size_t i = 1; i < numbers.size(); ++i) {
        const auto value = [&](std::size_t at) {
            return parse_integer(trim(numbers[at], "[]():."));
        };
        const int step = value(i) && value(i - 1) ? *value(i) - *value(i - 1) : 1;
        steps[step] += step > 0 && step <= largest_step ? 1 : 0;
    }
    return std::ranges::any_of(steps,
                               [&](const auto& step) { return step.second * 2 >= numbers.size(); });
}

/// A number changes with the messages before it, so it is kept apart from the words.
void take_numbers(Contents& contents) {
    const auto is_number = [](std::string_view piece) {
        static const Pattern number(R"(^[\[(]?\d[\d.]*+[\]):]?$)");
        return static_cast<bool>(number.find(piece));
    };
    std::vector<Part*> numbered;
    for (Part& part : contents.parts)
        if (part.is_message && !part.labels.empty() &&
            is_number(contents.labels[part.labels.front()].first_piece))
            numbered.push_back(&part);
    // Otherwise they are words, as in "404 Not Found" where each word is drawn apart.
    const auto numbers = transformed(numbered, [&](const Part* message) {
        return std::string_view(contents.labels[message->labels.front()].first_piece);
    });
    if (std::ssize(numbered) * 2 <= std::ranges::count_if(contents.parts, &Part::is_message) ||
        !count_up(numbers))
        return;
    for (Part* message : numbered) {
        Label& label = contents.labels[message->labels.front()];
        message->number = label.first_piece;
        label.text = std::string(trim(std::string_view(label.text).substr(message->number.size())));
        label.glyphs.clear();
        if (label.text.empty())
            message->labels.erase(message->labels.begin());
    }
}

} // namespace

void add_named_parts(Contents& contents, const std::vector<NamedGroup>& groups,
                     const Looks& looks) {
    std::map<std::string, Index, std::less<>> elements;
    // A participant has a group for its head, one for its foot and one for its lifeline.
    for (const NamedGroup& group : groups) {
        if (!group.node->has(svg::name_attribute))
            continue;
        const auto [element, is_new] =
            elements.emplace(group.node->get(svg::name_attribute), contents.parts.size());
        if (is_new)
            contents.parts.push_back({.name = element->first});
        Part& part = contents.parts[element->second];
        add_group(part, group, contents);
        for (const auto& [shape, order] : group.shapes)
            part.shapes.push_back({shape->bounds, looks.of_shape(*shape), shape->contours});
    }
    for (const NamedGroup& group : groups)
        if (!group.node->has(svg::name_attribute))
            contents.parts.push_back(arrow_of(group, elements, contents, looks));
    take_numbers(contents);
}

} // namespace figrender::review
