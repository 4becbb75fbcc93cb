#pragma once

#include "core/linalg/Neighbours.h"

namespace shiftlab {

/// Rows grouped by k-means into cells of a few hundred, so that a search can skip the far ones.
struct RowCells
{
    Matrix centres; ///< No cell is empty.
    Indices rows;   ///< Cell by cell.
    Indices starts; ///< Each cell's place in `rows`, and then the end.
};

/// The same rows give the same cells.
RowCells rowCellsOf(const MatrixView &rows, const std::stop_token &stop);

} // namespace shiftlab
