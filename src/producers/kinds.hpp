#pragma once

#include "project/source_kind.hpp"

namespace figrender {

/// The table in producers/CMakeLists.txt.
SourceKinds source_kinds();

/// The same with no readers and no producers, and so with none of their libraries.
SourceKinds source_kinds_for_check();

} // namespace figrender
