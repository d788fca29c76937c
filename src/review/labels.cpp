#include "review/labels.hpp"

#include "base/strings.hpp"

#include <algorithm>
#include <cmath>

namespace figrender::review {
namespace {

std::string tidied(std::string_view text) {
    const std::string spaced = replace_all(text, "\u00A0", " ");
    const auto pieces = words(spaced);
    return join({pieces.begin(), pieces.end()}, " ");
}

svg::Rect box_of(const raster::PlacedText& text) {
    const svg::Matrix& place = text.matrix;
    const double top = -shapes::TextLine::ascent;
    const double bottom = shapes::TextLine::descent;
    return shapes::bounds_of(std::vector{place({0, top}), place({text.length, top}),
                                         place({0, bottom}), place({text.length, bottom})});
}

/// PlantUML writes a line as one `<text>` for each word or style. Nothing unless `text` goes on
/// where `previous` ends; otherwise what lies between them.
std::optional<std::string> joint(const raster::PlacedText& previous,
                                 const raster::PlacedText& text) {
    // In ems.
    constexpr double kerning = 0.1;
    constexpr double widest_space = 0.5;
    const svg::Point end = previous.matrix({previous.length, 0});
    const double size = text.matrix.a;
    const double gap = (text.matrix.e - end.x) / size;
    const bool is_on_another_line = std::abs(text.matrix.f - end.y) > size / 2;
    if (size <= 0 || is_on_another_line || gap < -kerning || gap > widest_space)
        return std::nullopt;
    return gap > kerning ? " " : "";
}

/// The C of a class is one letter in a small circle, with the class's name to its right.
bool is_icon(const Label& label, const Label& next, const std::vector<shapes::Painted>& paintwork) {
    const svg::Rect& letter = label.box;
    const bool is_beside = next.box.x > letter.x &&
                           std::abs(next.box.centre().y - letter.centre().y) < 2 * letter.height;
    const auto encircles = [&](const shapes::Painted& shape) {
        const svg::Rect& circle = shape.bounds;
        const bool is_round =
            shape.node->name == "ellipse" && std::abs(circle.width - circle.height) < 0.1;
        return is_round && circle.holds(letter.centre()) && circle.width < 1.5 * letter.height;
    };
    return label.text.size() == 1 && is_beside && std::ranges::any_of(paintwork, encircles);
}

} // namespace

std::vector<Label> labels_of(const raster::Picture& picture,
                             const std::vector<shapes::Painted>& paintwork) {
    std::vector<Label> lines;
    const raster::PlacedText* previous = nullptr;
    for (const raster::PlacedText& text : picture.texts) {
        if (const auto between = previous ? joint(*previous, text) : std::nullopt)
            lines.back() = {lines.back().text + *between + text.text,
                            lines.back().box.joined(box_of(text))};
        else
            lines.push_back({text.text, box_of(text)});
        previous = &text;
    }
    std::vector<Label> labels;
    for (std::size_t i = 0; i < lines.size(); ++i) {
        const Label label{tidied(lines[i].text), lines[i].box};
        const bool is_last = i + 1 == lines.size();
        if (!label.text.empty() && (is_last || !is_icon(label, lines[i + 1], paintwork)))
            labels.push_back(label);
    }
    return labels;
}

} // namespace figrender::review
