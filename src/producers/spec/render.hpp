#pragma once

// parse ──► Spec ──► plan_figure ──► Plan ──► lay_out (per language) ──► Scene ──► paint ──► SVG

#include "producers/producer.hpp"
#include "producers/spec/reading/request.hpp"

namespace figrender::spec {

/// One drawing for each language. Throws InputError.
Result<Product> render(const Request& request, const FontSet& fonts,
                       catalog::Translator* translator = nullptr);

} // namespace figrender::spec
