#pragma once

#include "project/inputs.hpp"
#include "text/font_set.hpp"

namespace figrender {

/// A project's font set, with the inputs that it was made from. Every figure depends on them all,
/// since any font can change which one a family name or a character falls to.
struct ProjectFonts {
    std::unique_ptr<const FontSet> set;
    std::vector<std::string> folders;
    Inputs inputs;
};

/// Throws SetupError.
ProjectFonts load_fonts(const Project& project);

} // namespace figrender
