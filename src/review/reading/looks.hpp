#pragma once

// How things are drawn, in words that stay the same when they move or grow.

#include "shapes/paintwork.hpp"
#include "svg/ids.hpp"

#include <set>

namespace figrender::review {

using Traits = std::multiset<std::string>;

struct Look {
    std::set<std::string> colours; ///< Such as "#F1F1F1 fill".
    std::string outline;           ///< Such as "rounded box".
    Traits style;                  ///< Such as "dashed".
    double size = 0;               ///< Of a font, or the width of a line.

    std::string finish; ///< What else it is drawn with, which no reader has a word for.

    /// Equal for looks that differ in nothing but size and finish.
    std::string key() const;
};

class Looks {
public:
    explicit Looks(const svg::Node& root) : targets_(svg::targets_in(root)) {}

    Look of_shape(const shapes::Painted& shape) const;

    /// Adds what one run of its glyphs shows of a label.
    void add_ink(const shapes::Painted& ink, Look& label) const;

    /// For each shape in the marker that a `url(…)` names. One of no common form is known by a
    /// hash.
    Traits heads_in_marker(std::string_view marker) const;

private:
    std::string colour_of(std::string_view paint) const;

    svg::Targets targets_;
};

/// The size of each glyph, which differs between fonts and weights. Their ids would not do: those
/// also change with the point at which an outline starts.
std::vector<std::pair<long, long>> glyph_sizes(const shapes::Painted& ink);

/// Such as "hollow triangle".
std::string head_of(const shapes::Painted& shape);

inline constexpr double longest_head = 26;

bool is_stroked(const shapes::Painted& shape);
bool is_filled(const shapes::Painted& shape);

/// Whether it is a stroke that encloses nothing.
bool is_line(const shapes::Painted& shape);

} // namespace figrender::review
