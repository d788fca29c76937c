#include "dark/palette.hpp"

#include <algorithm>
#include <cmath>

namespace figrender::dark {
namespace {

constexpr unsigned dark_paper = 0x1E2129; // That of Material for MkDocs.
constexpr double lightest = 0.93;         // What black becomes.
// Contrasts.
constexpr double comfortable = 7;
constexpr double unseen = 1.5;

Rgba turned_dark(const Rgba& colour) {
    static const Oklab paper = to_oklab(Rgba::of(dark_paper));
    const Oklab light = to_oklab(colour);
    const double depth = std::clamp(1 - light.lightness, 0.0, 1.0);
    // Steep at first, since most fills are nearly white and dark tints are harder to tell apart.
    const double inverted =
        std::lerp(paper.lightness, lightest, std::pow(depth < 1e-4 ? 0 : depth, 0.7));

    // A dark yellow is brown, so a vivid colour stays about as light as it was.
    const double chroma = light.chroma();
    const double vividness = std::clamp((chroma - 0.07) / 0.08, 0.0, 1.0);
    const double kept = std::max(inverted, std::min(light.lightness, 0.8));

    // A faint hue is strengthened, to be seen in the dark. A pale grey takes the paper's own.
    const double boost = chroma < 0.004 ? 0 : 1 + std::min(0.8, 0.025 / chroma);
    const double tint = (1 - depth) * std::max(0.0, 1 - chroma / 0.015);
    return to_rgba({std::lerp(inverted, kept, vividness), light.a * boost + paper.a * tint,
                    light.b * boost + paper.b * tint});
}

/// The colour nearest in lightness to `start` whose contrast is `goal`, or what the light text had.
Ink nearest_ink(const Rgba& start, const Rgba& light, double opacity,
                std::span<const Backdrop> backdrops, double goal) {
    const auto contrast_on = [&](const Rgba& colour, const Rgba& under) {
        return contrast(colour.with_alpha(light.alpha * opacity).over(under), under);
    };
    // Faint text stays faint, but light text on nothing was meant for a dark page.
    const auto needed_on = [&](const Backdrop& under) {
        const double had = contrast_on(light, under.light);
        return std::min(goal, under.is_bare && had < unseen ? contrast_on(light, under.dark) : had);
    };
    // The least share that a colour has of the contrast that it needs.
    const auto merit_of = [&](const Rgba& colour) {
        double least = 1;
        for (const Backdrop& under : backdrops)
            least = std::min(least, contrast_on(colour, under.dark) / needed_on(under));
        return least;
    };

    Rgba best = start;
    double most = merit_of(best);
    const Oklab usual = to_oklab(best);
    constexpr int steps = 50;
    for (int step = 1; step <= steps && most < 1; ++step) {
        for (const int direction : {1, -1}) {
            const double lightness =
                std::clamp(usual.lightness + 1.0 * direction * step / steps, 0.0, 1.0);
            const Rgba colour = to_rgba({lightness, usual.a, usual.b}).with_alpha(light.alpha);
            if (const double merit = merit_of(colour); merit > most) {
                most = merit;
                best = colour;
            }
        }
    }
    return {best, most == 1};
}

} // namespace

Palette::Palette(Overrides overrides) : colours_(std::move(overrides)) {
    colours_.emplace(light_paper, dark_paper);
    for (const auto& [light, dark] : colours_)
        taken_.insert(dark);
}

Rgba Palette::operator()(const Rgba& light) {
    const auto [entry, is_new] = colours_.try_emplace(light.rgb());
    if (is_new) {
        const unsigned wanted = turned_dark(light).rgb();
        entry->second = wanted;
        // If that is taken, the lowest bits of blue change, then those of green, then red.
        for (unsigned nudge = 1; !taken_.insert(entry->second).second; ++nudge)
            entry->second = wanted ^ ((nudge & 3) | (nudge & 12) << 6 | (nudge >> 4) << 16);
    }
    return Rgba::of(entry->second).with_alpha(light.alpha);
}

Ink Palette::ink(const Rgba& light, double opacity, std::span<const Backdrop> backdrops) {

    constexpr double readable = 4.6; // WCAG's 4.5, and a little for a browser's rounding.
    const Ink best = nearest_ink((*this)(light), light, opacity, backdrops, comfortable);
    return best.is_readable ? best
                            : nearest_ink((*this)(light), light, opacity, backdrops, readable);
}

Rgba Palette::strongest_ink(const Rgba& light, double opacity, const Backdrop& backdrop) {
    return nearest_ink((*this)(light), light, opacity, {&backdrop, 1}, comfortable).colour;
}

} // namespace figrender::dark
