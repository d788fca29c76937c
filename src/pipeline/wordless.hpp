#pragma once

#include "producers/producer.hpp"

namespace figrender {

/// A shared catalog is offered every source. This tells whether the task's is one whose own picture
/// serves all languages, and that has no words to translate. Throws InputError.
bool needs_no_translation(const Task& task);

} // namespace figrender
