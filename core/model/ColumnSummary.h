#pragma once

#include "core/data/Dataset.h"

namespace shiftlab {

/// Each column's statistics over the cells that are not gaps.
struct ColumnSummary
{
    explicit ColumnSummary(const Matrix &cells);

    RowVector counts;
    RowVector means;   ///< 0 for a column of gaps.
    RowVector spreads; ///< Standard deviations, dividing by the count.
    RowVector lowest;
    RowVector highest;
    double zeroShare = 0; ///< Of all cells.
};

} // namespace shiftlab
