#pragma once

#include "producers/spec/reading/values.hpp"

namespace figrender::spec {

/// Reads the `cells`, `grid`, `marks` and `dimensions` of each box of one figure.
class MatrixReader {
public:
    MatrixReader(const Request& request, const std::vector<Style>& styles)
        : request_(request), styles_(styles) {}

    Matrix read(const Fields& box);

private:
    void read_cells(const Node& rows, Matrix& matrix);
    Cell read_cell(const Node& node);
    void read_grid(const Fields& grid, Matrix& matrix);
    void read_headers(const Node& node, Axis axis, Matrix& matrix) const;
    Mark read_mark(const Fields& fields, const Matrix& matrix);
    Dimension read_dimension(const Fields& fields, const Matrix& matrix) const;

    const Request& request_;
    const std::vector<Style>& styles_;
    std::size_t cells_ = 0;
    std::size_t marked_cells_ = 0;
};

} // namespace figrender::spec
