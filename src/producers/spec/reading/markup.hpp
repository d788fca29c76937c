#pragma once

// `code`, **bold**, *italic*, x_{i} and x^{2}.

#include "producers/spec/reading/request.hpp"

namespace figrender::spec {

enum class Script { normal, lower, upper };

struct Emphasis {
    bool is_code = false;
    bool is_bold = false;
    bool is_italic = false;
    Script script = Script::normal;

    // NOLINTNEXTLINE(modernize-use-nullptr): clang-tidy 14 sees a 0 in the generated comparison.
    auto operator<=>(const Emphasis&) const = default;
};

/// A stretch of text with one emphasis.
struct Run {
    std::string text;
    Emphasis emphasis;
    double nudge = 0; ///< From where the run before it ends.
};

/// A text without its markup, and the emphasis of each of its bytes.
struct RichText {
    std::string text;
    std::vector<Emphasis> emphasis;

    static RichText plain(const std::string& text);

    /// `piece` is a view of `text`.
    RichText part(std::string_view piece) const;
    std::vector<Run> runs() const;
};

/// Throws InputError, at `position`, for markup that is not closed.
RichText read_markup(std::string_view text, Position position);

} // namespace figrender::spec
