#pragma once

// What a survey found, in the words that `check`, `build` and `watch` share.

#include "lock/survey.hpp"

namespace figrender {

Diagnostic describe_stale(const Figure& figure);
Diagnostic describe_orphan(const Orphan& orphan, Severity severity);

} // namespace figrender
