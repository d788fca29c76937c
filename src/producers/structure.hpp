#pragma once

// What a source draws, without its words. Twins must agree in it, and a translation must keep it.

#include <algorithm>
#include <optional>
#include <string>
#include <vector>

namespace figrender {

/// One thing drawn, without its prose, style and layout hints.
struct Statement {
    std::string kind;               ///< As messages call it: "arrow", "member", "declaration"…
    std::vector<std::string> names; ///< The elements it declares or joins. May be translated.
    std::string form;               ///< What no translation changes: arrowheads, a keyword.
    std::string detail;             ///< The same, but empty where it cannot be told.

    /// Whether it does no more than translate a name: `participant "客户端" as Client`.
    bool only_translates = false;
    bool is_detail_a_name = false; ///< Then only a CJK twin can be told to have changed it.
    bool is_symmetric = false;     ///< Its two names could be swapped, as in `A -- B`.
    bool is_floating = false;      ///< It draws the same wherever it is written, as a legend does.

    std::optional<std::size_t> block; ///< The index of the statement that it lies in.
    std::size_t offset = 0;
    std::string line; ///< As messages quote it.
};

struct Structure {
    std::vector<Statement> statements;
    int pages = 0;
    bool draws = false; ///< False for a theme, and for a file that only includes others.

    /// The offsets after which names start afresh, as they do in each graph of a file.
    std::vector<std::size_t> scope_ends;

    std::size_t scope_at(std::size_t offset) const {
        return static_cast<std::size_t>(std::ranges::upper_bound(scope_ends, offset) -
                                        scope_ends.begin());
    }
};

} // namespace figrender
