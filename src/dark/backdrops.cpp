#include "dark/backdrops.hpp"

#include "base/strings.hpp"
#include "css/declarations.hpp"
#include "svg/ids.hpp"

#include <algorithm>

namespace figrender::dark {
namespace {

/// The picture is cut into strips, so that a point is tested against few shapes.
constexpr std::size_t strip_count = 256;

} // namespace

bool is_ink(const Painted& painted) {
    return painted.is_text() && !shapes::is_hidden_text(*painted.node);
}

Backdrops::Backdrops(const Node& root, Palette& palette)
    : palette_(palette), picture_(view_box(root).value_or(Rect{})), strips_(strip_count) {
    const Rgba page = Rgba::of(light_paper);
    const auto own = parse_css_colour(css::background_of(root));
    paper_ = {own.value_or(page).over(page), palette(own.value_or(page)).over(palette(page)),
              !own || own->alpha == 0};
    for_each_element(root, [&](const Node& element) {
        if (element.name.ends_with("Gradient"))
            gradients_.emplace('#' + std::string(element.get("id")), &element);
    });
}

std::vector<Rgba> Backdrops::colours_of(const std::string& paint) const {
    if (const auto colour = parse_css_colour(paint))
        return {*colour};
    std::vector<Rgba> stops;
    auto gradient = gradients_.find(svg::reference_in(paint));
    if (gradient != gradients_.end() && gradient->second->children.empty())
        gradient = gradients_.find(gradient->second->get("href"));
    if (gradient != gradients_.end())
        for (const Node& stop : gradient->second->children)
            if (const auto colour = parse_css_colour(stop.get("stop-color")))
                stops.push_back(colour->with_alpha(colour->alpha *
                                                   svg::parse_opacity(stop.get("stop-opacity"))));
    return stops.empty() ? stops : std::vector{stops.front(), stops.back()};
}

std::size_t Backdrops::strip_at(double y) const {
    const double share = (y - picture_.y) / picture_.height;
    return share > 0 ? static_cast<std::size_t>(std::min(share * strip_count, strip_count - 1.0))
                     : 0;
}

void Backdrops::paint(const Painted& shape, bool keeps_colour) {
    Layer layer{&shape};
    if (shape.kind != Painted::Kind::image) {
        for (const Rgba& colour : colours_of(shape.fill)) {
            const Rgba light = colour.with_alpha(colour.alpha * shape.opacity);
            layer.colours.push_back({light, keeps_colour ? light : palette_(light)});
        }
        if (layer.colours.empty())
            return;
    }
    for (std::size_t strip = strip_at(shape.bounds.y);
         strip <= strip_at(shape.bounds.y + shape.bounds.height); ++strip)
        strips_[strip].push_back(layers_.size());
    layers_.push_back(std::move(layer));
}

std::vector<Backdrop> Backdrops::at(Point point) const {
    std::vector<Backdrop> found{paper_};
    for (const std::size_t index : strips_[strip_at(point.y)]) {
        const auto& [shape, colours] = layers_[index];
        if (!shape->bounds.holds(point) ||
            !shapes::fills(shape->contours, point, shape->is_even_odd))
            continue;
        const bool is_opaque = !colours.empty() && colours.front().light.alpha == 1;
        const std::vector<Backdrop> under = is_opaque ? std::vector{paper_} : found;
        found.resize(under.empty() || colours.empty() ? 0 : std::max(under.size(), colours.size()));
        for (std::size_t i = 0; i < found.size(); ++i) {
            const Backdrop& above = colours[i % colours.size()];
            const Backdrop& below = under[i % under.size()];
            found[i] = {above.light.over(below.light), above.dark.over(below.dark)};
        }
    }
    return found;
}

} // namespace figrender::dark
