#pragma once

// parse ──► Spec ──► make_plan ──► Plan ──► lay_out (per language) ──► Scene ──► paint ──► SVG

#include "project/drawing.hpp"
#include "spec/request.hpp"

namespace figrender {
class FontSet;
}

namespace figrender::spec {

/// One drawing for each language. Throws InputError.
Product render(const Request& request, const FontSet& fonts);

} // namespace figrender::spec
