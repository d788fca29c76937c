#include "dark/backing.hpp"

#include "base/base64.hpp"
#include "base/containers.hpp"
#include "base/hash.hpp"
#include "base/strings.hpp"
#include "svg/write.hpp"

#include <algorithm>

namespace figrender::dark {
namespace {

bool reaches_into(const Painted& painted, const Rect& area) {
    if (!painted.bounds.overlaps(area))
        return false;
    return std::ranges::any_of(painted.contours, [&](const shapes::Contour& contour) {
        const auto crosses = [&](Point from, Point to) {
            return shapes::bounds_of(std::vector{from, to}).overlaps(area);
        };
        return std::ranges::adjacent_find(contour.points, crosses) != contour.points.end();
    });
}

/// White where the image has ink, and a little beyond.
Node spreading_filter(const std::string& id, const Node& image) {
    constexpr double share_of_size = 0.03;
    const double radius =
        std::min(length_in(image, "width"), length_in(image, "height")) * share_of_size;
    return {"filter",
            {{"id", id}},
            {{"feMorphology",
              {{"operator", "dilate"}, {"radius", format_number(std::min(radius, 3.0))}}},
             {"feColorMatrix", {{"values", "0 0 0 0 1 0 0 0 0 1 0 0 0 0 1 0 0 0 1 0"}}}}};
}

} // namespace

bool may_be_see_through(const Node& image) {
    constexpr std::size_t header = 512;
    constexpr std::size_t colour_type = 25; // Its offset in a PNG.
    constexpr char last_opaque_type = 2;    // Grey and RGB. The others have a palette or alpha.
    const std::string_view href = image.get("href");
    if (!href.starts_with("data:image/png;base64,"))
        return href.starts_with("data:image/gif") || href.starts_with("data:image/webp");
    const std::string start = from_base64(href.substr(href.find(',') + 1, header)).value_or("");
    return start.size() > colour_type && start[colour_type] > last_opaque_type;
}

Backing backing_for(const Painted& image, const std::vector<Painted>& paintwork,
                    std::string colour) {
    constexpr double touching = 2; // An arrow may end on the image's border.
    const Rect inside = image.bounds.grown(-touching);
    const svg::Matrix to_image = inverse(image.to_picture).value_or(svg::Matrix());
    Backing backing{std::move(colour)};
    bool is_under = true;
    for (const Painted& other : paintwork) {
        is_under &= &other != &image;
        if (is_under)
            backing.is_halo |= other.kind != Painted::Kind::image && reaches_into(other, inside);
        else if (other.kind == Painted::Kind::text && other.bounds.overlaps(inside))
            backing.labels.push_back(
                shapes::bounds_of(transformed(other.bounds.corners(), to_image)));
    }
    return backing;
}

Node backing_rect(const Node& image) {
    Node rect{"rect", {{"fill", "transparent"}, {"stroke", "none"}}};
    for (const char* name : {"x", "y", "width", "height"})
        if (image.has(name))
            rect.attributes[name] = image.get(name);
    return rect;
}

Node backed(Node image, Node rect, const Backing& backing) {
    Node group{"g"};
    for (const char* name : {"id", "transform", "clip-path", "mask"})
        if (auto value = image.take(name))
            group.attributes[name] = std::move(*value);
    if (backing.is_halo) {
        Node mask{"mask"};
        for (const Rect& label : backing.labels)
            mask.children.push_back(
                svg::rect_element(label, {{"fill", "white"}, {"stroke", "none"}}));
        const std::string id = 'h' + short_id(svg::write(image) + svg::write(mask), 10);
        image.attributes["id"] = id;
        mask.attributes["id"] = id + "-mask";
        mask.children.push_back(
            {"use", {{"href", '#' + id}, {"filter", "url(#" + id + "-spread)"}}});
        rect.attributes["mask"] = "url(#" + id + "-mask)";
        group.children = {spreading_filter(id + "-spread", image), std::move(mask)};
    }
    group.children.push_back(std::move(rect));
    group.children.push_back(std::move(image));
    return group;
}

} // namespace figrender::dark
