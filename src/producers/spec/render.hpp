#pragma once

// parse ──► Spec ──► plan_figure ──► Plan ──► lay_out (per language) ──► Scene ──► paint ──► SVG

#include "producers/producer.hpp"
#include "producers/spec/layout/typesetting.hpp"

namespace figrender::spec {

/// One drawing for each language. Throws InputError, and SetupError if a formula finds no Java.
Result<Product> render(const Request& request, Typesetting typesetting,
                       catalog::Translator* translator = nullptr);

} // namespace figrender::spec
