#pragma once

// What a PlantUML source draws, read without PlantUML. The reading is lenient: a line that is not
// understood is passed over, so unfamiliar syntax costs a finding rather than causing one.

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace figrender::syntax {

/// One thing drawn, without its prose, style and layout hints.
struct Statement {
    std::string kind;               ///< As messages call it: "arrow", "member", "declaration"…
    std::vector<std::string> names; ///< The elements it declares or joins. May be translated.
    std::string form;               ///< What no translation changes: arrowheads, a keyword.
    std::string detail;             ///< The same, but empty where it cannot be told.

    /// Whether it does no more than translate a name: `participant "客户端" as Client`.
    bool only_translates = false;
    bool is_symmetric = false; ///< Its two names could be swapped, as in `A -- B`.
    bool is_floating = false;  ///< It draws the same wherever it is written, as a legend does.

    std::optional<std::size_t> block; ///< The index of the statement that it lies in.
    std::size_t offset = 0;
    std::string line;
};

/// A part of one source line that is drawn as Creole.
struct TextSpan {
    std::size_t offset = 0;
    std::size_t size = 0;
    bool is_code = false; ///< A class member, whose punctuation is that of a program.
};

struct Skeleton {
    std::vector<Statement> statements;
    std::vector<TextSpan> texts;
    int pages = 0;      ///< Diagrams and `newpage`s.
    bool draws = false; ///< False for a theme, and for a file that only includes others.
};

/// Includes are not followed. A file with no `@start` line is read as part of a UML diagram.
Skeleton read_skeleton(std::string_view source);

} // namespace figrender::syntax
