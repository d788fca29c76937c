#pragma once

// `code`, **bold**, *italic*, x_{i}, x^{2} and <latex>\sqrt{d}</latex>.

#include "producers/spec/reading/spec.hpp"

namespace figrender::spec {

inline constexpr std::string_view formula_opener = "<latex>";

/// In `Emphasis::scripts`, for a subscript that has a superscript above it.
inline constexpr char stacked_subscript = 'v';

struct Emphasis {
    bool is_code = false;
    bool is_bold = false;
    bool is_italic = false;
    std::string scripts; ///< A `_` or a `^` for each one that it is in, from the outermost.

    /// If the text is a formula's source, which `formula_opener` of the written text starts it,
    /// from 1. Else 0.
    int formula = 0;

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

    /// Each formula, and the text before, between and after them.
    std::vector<RichText> split_at_formulas() const;
};

/// Throws InputError for markup that is not closed.
RichText read_markup(const Phrase& phrase);

} // namespace figrender::spec
