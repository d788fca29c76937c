#include "dark/darkness_signs.hpp"

#include "base/strings.hpp"
#include "css/declarations.hpp"

#include <algorithm>
#include <cmath>

namespace figrender::dark {
namespace {

// In Oklab's lightness: too light to be read on white.
constexpr double light_ink = 0.8;
constexpr double light_line = 0.75;

// Too dark to be read on a dark page. A colour between the two says nothing.
constexpr double too_dark = 0.6;

struct Ground {
    bool has_dark_border = false;   ///< More than three quarters of it.
    bool is_mostly_covered = false; ///< Less than about a third of the picture is pale.
};

/// Samples the light picture on a grid, whose outermost points lie just inside its edges.
Ground ground_of(const Rect& picture, const Backdrops& backdrops) {
    constexpr int steps = 12;
    constexpr int points_on_border = 4 * steps;
    constexpr double dark_below = 0.5; // In Oklab's lightness.
    constexpr double pale_above = 0.75;
    const auto share = [](int step) { return std::lerp(0.005, 0.995, 1.0 * step / steps); };
    int dark_on_border = 0;
    int pale = 0;
    for (int row = 0; row <= steps; ++row) {
        for (int column = 0; column <= steps; ++column) {
            const auto under = backdrops.at({picture.x + picture.width * share(column),
                                             picture.y + picture.height * share(row)});
            const double lightness = under.empty() ? 1 : to_oklab(under.front().light).lightness;
            const bool is_on_border = row % steps == 0 || column % steps == 0;
            dark_on_border += is_on_border && lightness < dark_below ? 1 : 0;
            pale += lightness > pale_above ? 1 : 0;
        }
    }
    return {dark_on_border > points_on_border * 3 / 4, pale < steps * steps / 3};
}

/// Excalidraw and others make a dark picture by putting this on a light one.
bool inverts(std::string_view filter) {
    return std::ranges::any_of(
        css::split_outside_brackets(filter, ascii_space), [](std::string_view function) {
            const auto call = css::parse_call(function);
            return call && call->name == "invert" && svg::parse_opacity(call->arguments) > 0.5;
        });
}

} // namespace

void DarknessSigns::Tally::add(const Rgba& colour, double light_above) {
    const double lightness = to_oklab(colour).lightness;
    light += lightness > light_above ? 1 : 0;
    dark += lightness < too_dark ? 1 : 0;
}

void DarknessSigns::note(const Painted& painted, const Backdrops& backdrops) {
    ++painted_;
    inverted_ += inverts(painted.filter) ? 1 : 0;
    if (const auto ink = is_ink(painted) ? parse_css_colour(painted.fill) : std::nullopt) {
        const auto under =
            backdrops.at(shapes::bounds_of(painted.contours.front().points).centre());
        inks_.add(*ink, light_ink);
        if (!under.empty() && under.front().light.rgb() == light_paper)
            inks_on_paper_.add(*ink, light_ink);
    } else if (const auto line = parse_css_colour(painted.stroke); line && !painted.is_text()) {
        const std::vector<Point>& points = painted.contours.front().points;
        const Point middle = shapes::bounds_of(std::vector{points[0], points[1]}).centre();
        if (const auto under = backdrops.at(middle); !under.empty() && under.front().is_bare)
            lines_on_nothing_.add(*line, light_line);
    }
}

bool DarknessSigns::is_dark_already(const Rect& picture, const Backdrops& backdrops) const {
    const Ground ground = ground_of(picture, backdrops);
    const bool needs_no_paper =
        ground.is_mostly_covered && inks_on_paper_.dark == 0 && inks_.light > 0;
    // Light text or lines with nothing under them were drawn for a dark page.
    const bool expects_dark_page =
        inks_on_paper_.is_mostly_light() || (lines_on_nothing_.is_mostly_light() &&
                                             inks_on_paper_.dark == 0 && inks_.light > inks_.dark);
    return ground.has_dark_border || needs_no_paper || expects_dark_page ||
           inverted_ * 2 > painted_;
}

} // namespace figrender::dark
