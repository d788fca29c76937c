#include "review/change.hpp"

#include "base/colour.hpp"
#include "base/strings.hpp"
#include "review/comparing/dark_changes.hpp"
#include "svg/write.hpp"

#include <fmt/format.h>

#include <array>
#include <functional>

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

View view_of(const raster::Picture& picture) {
    return {svg::write_document(picture.root), picture.width, picture.height, picture.to_pixels()};
}

std::optional<View> marked_view(std::optional<raster::Picture> picture,
                                const std::vector<Edit>& edits, Edit::Side Edit::*side,
                                unsigned colour) {
    if (!picture)
        return std::nullopt;
    const auto mark = [&](const Edit::Side& marked) {
        picture->root.children.push_back(
            mark_for(marked, to_css(Rgba::of(colour)), 1 / picture->to_pixels().a));
    };
    for (const Edit& edit : edits) {
        if (!(edit.*side).exists || !edit.is_drawn())
            continue;
        mark(edit.*side);
        for (const svg::Rect& place : (edit.*side).repeats)
            mark({.place = place});
    }
    return view_of(*picture);
}

/// "1 arrow added, 2 labels reworded"
std::string tally_of(const std::vector<Edit>& edits) {
    std::map<std::pair<Edit::Thing, Edit::Action>, std::size_t> counts;
    for (const Edit& edit : edits)
        ++counts[{edit.thing, edit.action}];
    std::vector<std::string> parts;
    parts.reserve(counts.size());
    for (const auto& [kind, count] : counts)
        parts.push_back(count_of(count, name_of(kind.first)) + ' ' +
                        std::string(name_of(kind.second)));
    return join(parts, ", ");
}

std::string size_of(const View& view) {
    return format_number(view.width, 1) + " × " + format_number(view.height, 1);
}

bool is_resized(const Change& change) {
    return change.before && change.after && size_of(*change.before) != size_of(*change.after);
}

bool has_same_pixels(const Change& change) {
    return change.pixels && change.pixels->share == 0;
}

/// Whether any pixel differs once `places` are covered in both.
bool differs_outside(raster::Picture before, raster::Picture after,
                     const std::vector<svg::Rect>& places) {
    constexpr double margin = 4; // For strokes, and for letters that overhang their line.
    for (raster::Picture* picture : {&before, &after})
        for (const svg::Rect& place : places)
            picture->root.children.push_back(
                svg::rect_element(place.grown(margin), {{"fill", "black"}, {"stroke", "none"}}));
    return raster::compare(before, after).share > 0;
}

void compare_pictures(const raster::Picture& before, const raster::Picture& after, Change& change) {
    try {
        change.pixels = raster::compare(before, after);
        for (const Diagnostic& shortfall : raster::shortfalls_of(after))
            if (shortfall.severity == Severity::error)
                change.problems.push_back("a change there may be missed: " + shortfall.message);
    } catch (const InputError& error) {
        change.problems.push_back(fmt::format("the pixels cannot be compared: {}", error.what()));
    }
    Differences found = differences_between(before, after);
    change.edits = std::move(found.edits);
    if (has_same_pixels(change) && change.problems.empty())
        std::erase_if(change.edits, std::mem_fn(&Edit::is_drawn));
    else if (found.rest != Rest::nothing)
        change.rest = found.rest;
    else if (!change.pixels || change.edits.empty() || differs_outside(before, after, found.places))
        change.rest = Rest::unnamed;
}

/// `light` is how the two are on a light page.
std::optional<DarkViews> dark_views(const Versions& versions,
                                    const std::array<const raster::Picture*, 2>& light,
                                    const Change& change, const FontSet& fonts) {
    const std::string& old = versions.before.value();
    const std::string& fresh = versions.after.value();
    if (!raster::follows_page(old) && !raster::follows_page(fresh))
        return std::nullopt;
    const raster::Picture before = raster::outline_dark_picture(old, fonts, versions.language);
    const raster::Picture after = raster::outline_dark_picture(fresh, fonts, versions.language);
    const bool differ = has_same_pixels(change)
                            ? raster::compare(before, after).share > 0
                            : dark_colours_differ(dark_colours_of(light[0]->root, before.root),
                                                  dark_colours_of(light[1]->root, after.root));
    return differ ? std::optional(DarkViews{view_of(before), view_of(after)}) : std::nullopt;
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
                  .twins = versions.twins,
                  .is_from_catalog = versions.is_from_catalog};
    auto before = read_version(versions.before, "old", fonts, change);
    auto after = read_version(versions.after, "new", fonts, change);
    try {
        if (before && after) {
            compare_pictures(*before, *after, change);
            change.dark = dark_views(versions, {&*before, &*after}, change, fonts);
        }
    } catch (const InputError& error) {
        change.rest = Rest::unnamed;
        change.problems.push_back(fmt::format("the comparison is not complete: {}", error.what()));
    }
    change.before =
        marked_view(std::move(before), change.edits, &Edit::before, raster::lighter_colour);
    change.after = marked_view(std::move(after), change.edits, &Edit::after, raster::darker_colour);
    if (has_same_pixels(change) && change.rest == Rest::nothing && change.edits.empty() &&
        !change.dark && !is_resized(change))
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
    const char* const in_the_dark = change.dark ? "; its colours on a dark page changed" : "";
    if (!change.edits.empty()) {
        constexpr std::array rests{"", "; other parts moved or changed size",
                                   "; something else differs too"};
        return text + ": " + tally_of(change.edits) +
               rests.at(static_cast<std::size_t>(change.rest)) + in_the_dark;
    }
    if (change.pixels && change.pixels->share > 0) {
        const double per_cent = change.pixels->share * 100;
        text += fmt::format(", {}% of the pixels",
                            per_cent < 0.1 ? "under 0.1" : format_number(per_cent, 1));
    }
    if (is_resized(change))
        text += fmt::format(", from {} to {}", size_of(*change.before), size_of(*change.after));
    return text + in_the_dark;
}

} // namespace figrender::review
