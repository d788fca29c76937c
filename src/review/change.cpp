#include "review/change.hpp"

#include "base/colour.hpp"
#include "base/strings.hpp"
#include "svg/write.hpp"

#include <fmt/format.h>

#include <array>

namespace figrender::review {
namespace {

std::optional<raster::Picture> read_version(const std::optional<std::string>& svg, const char* age,
                                            const FontSet& fonts, Change& change) try {
    return svg ? std::optional(raster::outline_picture(*svg, fonts, change.language))
               : std::nullopt;
} catch (const InputError& error) {
    change.problems.push_back(fmt::format("the {} version cannot be drawn: {}", age, error.what()));
    return std::nullopt;
}

svg::Node mark_for(const Edit::Side& side, const std::string& colour, double pixel) {
    if (side.line.empty())
        return svg::rect_element(side.place.grown(2 * pixel),
                                 {{"rx", format_number(3 * pixel)},
                                  {"fill", colour},
                                  {"fill-opacity", "0.14"},
                                  {"stroke", colour},
                                  {"stroke-width", format_number(2 * pixel)}});
    std::string points;
    for (const auto& [x, y] : side.line)
        points += format_number(x) + ',' + format_number(y) + ' ';
    return {"polyline",
            {{"points", points},
             {"fill", "none"},
             {"stroke", colour},
             {"stroke-opacity", "0.45"},
             {"stroke-width", format_number(9 * pixel)},
             {"stroke-linecap", "round"},
             {"stroke-linejoin", "round"}}};
}

std::optional<View> view_of(std::optional<raster::Picture> picture, const std::vector<Edit>& edits,
                            Edit::Side Edit::*side, unsigned colour) {
    if (!picture)
        return std::nullopt;
    const svg::Matrix to_pixels = picture->to_pixels();
    for (const Edit& edit : edits)
        if ((edit.*side).exists)
            picture->root.children.push_back(
                mark_for(edit.*side, to_css(Rgba::of(colour)), 1 / to_pixels.a));
    return View{svg::write_document(picture->root), picture->width, picture->height, to_pixels};
}

/// "1 arrow added, 2 labels reworded"
std::string tally_of(const std::vector<Edit>& edits) {
    std::map<std::string, std::size_t> counts;
    for (const Edit& edit : edits)
        ++counts[describe(edit)];
    std::vector<std::string> parts;
    parts.reserve(counts.size());
    for (const auto& [what, count] : counts)
        parts.push_back(count_of(count, what.substr(0, what.find(' '))) +
                        what.substr(what.find(' ')));
    return join(parts, ", ");
}

std::string size_of(const View& view) {
    return format_number(view.width, 1) + " × " + format_number(view.height, 1);
}

bool is_resized(const Change& change) {
    return change.before && change.after && size_of(*change.before) != size_of(*change.after);
}

} // namespace

Change examine(const Versions& versions, const FontSet& fonts) {
    Change change{.kind = !versions.before  ? Change::Kind::added
                          : !versions.after ? Change::Kind::removed
                                            : Change::Kind::changed,
                  .path = versions.path,
                  .old_path = versions.old_path,
                  .source = versions.source,
                  .language = versions.language,
                  .twins = versions.twins};
    auto before = read_version(versions.before, "old", fonts, change);
    auto after = read_version(versions.after, "new", fonts, change);
    if (before && after) {
        try {
            change.pixels = raster::compare(*before, *after);
        } catch (const InputError& error) {
            change.problems.push_back(
                fmt::format("the pixels cannot be compared: {}", error.what()));
        }
        if (!change.pixels || change.pixels->share > 0)
            change.edits = edits_between(contents_of(*before), contents_of(*after));
    }
    change.before = view_of(std::move(before), change.edits, &Edit::before, raster::lighter_colour);
    change.after = view_of(std::move(after), change.edits, &Edit::after, raster::darker_colour);
    if (change.pixels && change.pixels->share == 0 && !is_resized(change))
        change.kind = change.old_path.empty() ? Change::Kind::same_picture : Change::Kind::renamed;
    return change;
}

std::string_view name_of(Change::Kind kind) {
    constexpr std::array names{"changed", "added", "removed", "same-picture", "renamed"};
    return names.at(static_cast<std::size_t>(kind));
}

std::string describe(const Change& change) {
    if (change.kind == Change::Kind::same_picture)
        return "bytes changed, picture the same";
    std::string text(name_of(change.kind));
    if (!change.old_path.empty())
        text = change.kind == Change::Kind::renamed ? "renamed" : "renamed and changed";
    if (!change.edits.empty())
        return text + ": " + tally_of(change.edits);
    if (change.pixels && change.pixels->share > 0) {
        const double per_cent = change.pixels->share * 100;
        text += fmt::format(", {}% of the pixels",
                            per_cent < 0.1 ? "under 0.1" : format_number(per_cent, 1));
    }
    if (is_resized(change))
        text += fmt::format(", from {} to {}", size_of(*change.before), size_of(*change.after));
    return text;
}

} // namespace figrender::review
