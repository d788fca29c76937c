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
    return shapes::bounds_of(std::vector{place({0, -0.9}), place({text.length, -0.9}),
                                         place({0, 0.25}), place({text.length, 0.25})});
}

/// PlantUML writes a line as one `<text>` for each word or style. Nothing unless `text` goes on
/// where `previous` ends; otherwise what lies between them.
std::optional<std::string> joint(const raster::PlacedText& previous,
                                 const raster::PlacedText& text) {
    const svg::Point end = previous.matrix({previous.length, 0});
    const double size = text.matrix.a;
    const double gap = (text.matrix.e - end.x) / size;
    if (size <= 0 || std::abs(text.matrix.f - end.y) > size / 2 || gap < -0.1 || gap > 0.5)
        return std::nullopt;
    return gap > 0.1 ? " " : "";
}

/// The C of a class is a letter in a small circle, whose corner of the box holds the name.
bool is_icon(const Label& label, const Label* next, const std::vector<shapes::Painted>& paintwork) {
    return label.text.size() == 1 && next && next->box.x > label.box.x &&
           std::abs(next->box.centre().y - label.box.centre().y) < 2 * label.box.height &&
           std::ranges::any_of(paintwork, [&](const shapes::Painted& shape) {
               return shape.node->name == "ellipse" && shape.bounds.holds(label.box.centre()) &&
                      shape.bounds.width < 1.5 * label.box.height &&
                      std::abs(shape.bounds.width - shape.bounds.height) < 0.1;
           });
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
    for (std::size_t i = 0; i < lines.size(); ++i)
        if (const Label label{tidied(lines[i].text), lines[i].box};
            !label.text.empty() &&
            !is_icon(label, i + 1 < lines.size() ? &lines[i + 1] : nullptr, paintwork))
            labels.push_back(label);
    return labels;
}

} // namespace figrender::review
