#pragma once

#include "fit/fit.hpp"
#include "fit/outlines.hpp"
#include "producers/drawn/markup.hpp"
#include "producers/drawn/pieces.hpp"

#include <functional>

namespace figrender::drawn {

/// Text that is one message.
struct Passage {
    std::string message;
    bool has_letters = false;

    // Where its character data starts and ends in the source.
    std::size_t start = 0;
    std::size_t end = 0;

    std::vector<Part> parts;

    /// Its nodes, one list for each line. Throws InputError.
    std::function<std::vector<std::vector<Node>>(std::string_view translation)> read;

    /// Makes those the translation of its label, or its own part of that.
    std::function<void(std::vector<std::vector<Node>> lines, std::optional<Node>& label)> put;
};

/// One label of the picture. An HTML label may have several passages, such as a title and a list.
struct Lettering {
    fit::Label label;
    std::vector<Passage> passages;
};

/// Those of the scene's `<text>`s, in order. One may be made of several.
std::vector<Lettering> svg_letterings(const fit::Outlines& outlines, std::string_view source);

/// Throws InputError for HTML that is more than a label.
Lettering html_lettering(const fit::Text& text, std::string_view source);

/// Whether the lines are single CJK letters, which are one line that is written downward.
bool is_column(const std::vector<std::string>& lines);

} // namespace figrender::drawn
