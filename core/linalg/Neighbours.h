#pragma once

#include "core/base/Matrix.h"

#include <stop_token>

namespace shiftlab {

/// A row for each query, nearest first. Ties go to the lower index.
struct Neighbours
{
    MatrixOf<Index> indices;
    Matrix squaredDistances;
};

/// The `count` Euclidean nearest references of each query (all of them, if there are fewer).
/// The search is exact: single-precision products only rule out references that are provably too
/// far, and the rest are measured in double precision.
Neighbours nearestNeighbours(const MatrixView &references, const MatrixView &queries, Index count,
                             const std::stop_token &stop = {});

/// The same among the references of the 24 k-means cells that are nearest to each query, which are
/// about 6,000 rows. It may miss a neighbour.
Neighbours neighboursInCells(const MatrixView &references, const MatrixView &queries, Index count,
                             const std::stop_token &stop = {});

/// Exact for up to 2.5 billion pairs or 20,000 references, and in cells beyond that.
Neighbours likelyNeighbours(const MatrixView &references, const MatrixView &queries, Index count,
                            const std::stop_token &stop = {});

} // namespace shiftlab
