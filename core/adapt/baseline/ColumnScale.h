#pragma once

#include "core/linalg/Transform.h"

namespace shiftlab {

/// How `baseline` and `auto` put features on one scale, by the source's statistics.
struct ColumnScale
{
    bool takesRoots = false; ///< Whether the features are treated as counts.
    Transform transform;
    /// Multiply the scaled columns before distances are measured. Counts share a unit, so these
    /// give them their own spreads back.
    RowVector distanceWeights;
};

/// Standardises the columns. Many columns that are never negative are taken for counts, and first
/// become the square roots of their shares of the row, unless that loses accuracy on held-out rows.
ColumnScale fitColumnScale(const MatrixView &rows, const Labels &labels,
                           const std::stop_token &stop);

/// Keeps scaled values within six standard deviations, so that no one column can decide a row.
Transform outlierLimit(Index width);

} // namespace shiftlab
