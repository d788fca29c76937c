#pragma once

#include "svg/tree.hpp"

#include <set>

namespace figrender::review {

/// What each light colour of a picture becomes on a dark page. Text may take several.
using DarkColours = std::map<std::string, std::set<unsigned>>;

/// The two are one picture, as it is on a light page and on a dark one.
DarkColours dark_colours_of(const svg::Node& light, const svg::Node& dark);

/// Whether a colour that both versions have is turned into another now.
bool dark_colours_differ(const DarkColours& before, const DarkColours& after);

} // namespace figrender::review
