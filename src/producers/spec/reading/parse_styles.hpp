#pragma once

#include "producers/spec/reading/values.hpp"

namespace figrender::spec {

/// Reads a figure's `styles`, after those of the files that it includes. A later style replaces an
/// earlier one of the same name.
void read_styles(const Fields& figure, const Request& request, Spec& spec);

/// The one that `style` names, if that key is there.
StyleIndex style_in(const Fields& fields, const std::vector<Style>& styles);

/// Only included ones: a style that the figure itself defines is always listed.
void drop_unused_styles_from_legend(Spec& spec);

} // namespace figrender::spec
