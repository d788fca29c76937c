#pragma once

// Far above any figure that a person can read. docs/specs.md lists them.

#include <cstddef>

namespace figrender::spec::limits {

inline constexpr std::size_t bytes = std::size_t{2} << 20; ///< Also with aliases expanded.
inline constexpr std::size_t values = 200'000;             ///< Likewise.
inline constexpr std::size_t nesting = 16;                 ///< Of values, and of groups.
inline constexpr std::size_t grid_cells = 2'500;           ///< Rows times columns.
inline constexpr std::size_t rows = 200;
inline constexpr std::size_t edges = 1'000;
inline constexpr std::size_t cell_edges = 256;
inline constexpr std::size_t groups = 200;
inline constexpr std::size_t includes = 50;
inline constexpr std::size_t dimensions = 100;       ///< On one box.
inline constexpr std::size_t marked_cells = 100'000; ///< Counted once for each mark.
inline constexpr std::size_t styles = 200;
inline constexpr std::size_t matrix_cells = 20'000; ///< In all boxes together.
inline constexpr std::size_t text_length = 1'000;   ///< In code points.
inline constexpr std::size_t formulas = 1'000;      ///< Different ones, in any one language.
inline constexpr std::size_t lines = 100;           ///< In one box.
inline constexpr std::size_t drawn_bytes = 200'000; ///< In any one language.
inline constexpr int formula_ems = 500;
inline constexpr int least_cell = 4;
inline constexpr int most_cell = 1'000;
inline constexpr int least_width = 100;
inline constexpr int most_width = 100'000;

} // namespace figrender::spec::limits
