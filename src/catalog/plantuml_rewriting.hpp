#pragma once

#include "catalog/label.hpp"
#include "syntax/skeleton.hpp"

namespace figrender::catalog {

/// The place and text of the label at `span`, and how a translation is written there so that
/// PlantUML reads the line as before.
Label label_at(std::string_view source, const syntax::TextSpan& span);

} // namespace figrender::catalog
