#pragma once

#include "producers/producer.hpp"

namespace figrender {

/// The `not-reached` warnings of a figure that has a catalog: for the words of its source's
/// language that `drawings` show, and that no message accounts for.
Diagnostics find_unreached(const Task& task, const std::vector<Drawing>& drawings);

} // namespace figrender
