#pragma once

// Every way of writing a colour becomes plain sRGB here, so that no later step needs to know them.

#include <optional>
#include <string>
#include <string_view>

namespace figrender::css {

/// What the colours of one element depend on.
struct ColourContext {
    std::string current = "black"; ///< `currentColor`.
    bool is_dark = false;
};

/// Whether its value may have a colour in it.
bool takes_colours(std::string_view property);

/// Whether it is what a drawing tool wrote where it had no colour, as `undefined`. Browsers ignore
/// it.
bool stands_for_no_colour(std::string_view value);

/// `value` with each colour in a form that `parse_css_colour` reads. Nothing if one cannot be
/// worked out, as with `calc()`.
std::optional<std::string> resolve_colours(std::string_view property, std::string_view value,
                                           const ColourContext& context);

} // namespace figrender::css
