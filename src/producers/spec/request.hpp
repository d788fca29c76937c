#pragma once

#include "base/diagnostic.hpp"

namespace figrender::spec {

enum class Syntax { yaml, json };

struct Request {
    std::string_view text; ///< UTF-8 with LF line ends and no byte-order mark.
    std::string path;
    Syntax syntax = Syntax::yaml;
    std::vector<std::string> languages; ///< The project's, spelt as it spells them.

    /// Those of `languages` to draw. Empty for all.
    std::vector<std::string> drawn;
};

/// JSON for a name that ends in `.json`, in any letter case.
Syntax syntax_of(std::string_view path);

/// As in Location.
struct Position {
    int line = 0;
    int column = 0;
};

/// Throws an InputError that still lacks its path and source line: see `in_source`.
[[noreturn]] void reject(Position position, std::string message, std::string hint = {});

/// `diagnostic` with the request's path and the line that it points at.
Diagnostic in_source(Diagnostic diagnostic, const Request& request);

} // namespace figrender::spec
