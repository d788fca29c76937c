#include "review/change.hpp"

#include "base/strings.hpp"
#include "svg/write.hpp"

#include <fmt/format.h>

#include <array>

namespace figrender::review {
namespace {

struct Reading {
    std::optional<Labels> labels = Labels(); ///< Nothing if they could not be read.
    std::optional<raster::Picture> picture;
};

Reading read_version(const std::optional<std::string>& svg, const char* age, const FontSet& fonts,
                     Change& change) {
    Reading reading;
    if (!svg)
        return reading;
    try {
        reading.labels.reset();
        reading.labels = labels_of(*svg);
        reading.picture = raster::outline_picture(*svg, fonts, change.language);
    } catch (const InputError& error) {
        change.problems.push_back(
            fmt::format("the {} version cannot be drawn: {}", age, error.what()));
    }
    return reading;
}

std::optional<View> view_of(const std::optional<raster::Picture>& picture) {
    if (!picture)
        return std::nullopt;
    return View{svg::write_document(picture->root), picture->width, picture->height};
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
                  .source = versions.source,
                  .language = versions.language,
                  .twins = versions.twins};
    const Reading before = read_version(versions.before, "old", fonts, change);
    const Reading after = read_version(versions.after, "new", fonts, change);
    change.before = view_of(before.picture);
    change.after = view_of(after.picture);
    if (change.kind != Change::Kind::changed)
        return change;

    if (before.labels && after.labels) {
        change.removed_labels = labels_missing_from(*after.labels, *before.labels);
        change.added_labels = labels_missing_from(*before.labels, *after.labels);
    }
    try {
        if (before.picture && after.picture)
            change.pixels = raster::compare(*before.picture, *after.picture);
    } catch (const InputError& error) {
        change.problems.push_back(fmt::format("the pixels cannot be compared: {}", error.what()));
    }
    if (change.pixels && change.pixels->share == 0 && !is_resized(change))
        change.kind = Change::Kind::same_picture;
    return change;
}

std::string_view name_of(Change::Kind kind) {
    constexpr std::array names{"changed", "added", "removed", "same-picture"};
    return names.at(static_cast<std::size_t>(kind));
}

std::string describe(const Change& change) {
    if (change.kind == Change::Kind::same_picture)
        return "bytes changed, picture the same";
    std::string text(name_of(change.kind));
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
