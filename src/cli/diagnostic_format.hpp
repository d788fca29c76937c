#pragma once

#include "base/diagnostic.hpp"

namespace figrender {

/// `path:line:col: error: message`, the source line with a caret, the include chain and the hint.
std::string format_for_terminal(const Diagnostic& diagnostic, bool colour);

/// A GitHub Actions workflow command. `folder` leads from the repository to the project root.
std::string format_for_github(const Diagnostic& diagnostic, const std::string& folder);

/// `text` with no character that a terminal would obey.
std::string printable(std::string_view text);

} // namespace figrender
