#pragma once

#include "svg/tree.hpp"

namespace figrender {

/// Gives a typeset picture a role and a name, for a screen reader that meets it inlined or alone.
/// The name is its title, else its first words, else `figure`.
void make_accessible(svg::Node& root, const std::string& figure);

} // namespace figrender
