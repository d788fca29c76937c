#pragma once

#include "svg/findings.hpp"
#include "svg/tree.hpp"

namespace figrender::typeset {

using svg::Findings;
using svg::Node;

/// Leaves what a browser draws of an SVG that is shown as an image: one branch of each `<switch>`,
/// no script, and none of an editor's own data. What it would need from outside is an error.
void keep_still_picture(Node& root, Findings& findings);

} // namespace figrender::typeset
