#pragma once

// How things look when a spec does not say, and what follows from the little that it does say.

#include "producers/spec/painting/scene.hpp"

namespace figrender::spec {

inline constexpr Font title_font{16, bold_weight};
inline constexpr Font heading_font{13, bold_weight};
inline constexpr Font group_font{11, bold_weight};
inline constexpr Font detail_font{11, 400};
inline constexpr Font label_font{12, 400};
inline constexpr Font number_font{10, 400};

inline constexpr int label_gap = 5; ///< From a label to its own edge.

inline constexpr Colour text_ink{0x232A3B};

Look box_look(const Spec& spec, StyleIndex style);
Look cell_look(const Spec& spec, const Cell& cell, const Look& box);
Look group_look(const Spec& spec, const Group& group);
Look edge_look(const Spec& spec, const Edge& edge);
Look legend_look();

/// With no points yet.
Connector connector_for(const Spec& spec, const Edge& edge);

/// A legend shows a style as the figure uses it.
Look swatch_look(const Spec& spec, std::size_t style);

/// With no fill, and an ink that can be read without one.
Look unframed(const Look& box);

/// A grid's paper and rules, which are fainter than the outline of a marked cell.
Look ruling_look(const Look& cell, bool is_fully_ruled);

/// For a box's lines, which should not compete with its title.
Colour detail_ink(const Look& box);

} // namespace figrender::spec
