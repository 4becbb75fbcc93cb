#pragma once

#include "core/base/Random.h"
#include "core/linalg/Neighbours.h"

namespace shiftlab {

/// Each row's `count` nearest other rows (all of them, if there are fewer). The search is exact up
/// to 12,000 rows. Beyond that it is that of neighboursInCells().
Neighbours otherNeighbours(const MatrixView &rows, Index count, const std::stop_token &stop = {});

struct Edge
{
    int to = 0;
    float weight = 0;
};

/// Each point's edges.
using Graph = std::vector<std::vector<Edge>>;

/// Joins i to j by merge(w_ij, w_ji), where `weights` is shaped like `neighbours.indices` and a
/// missing direction weighs 0.
Graph symmetricGraph(const Neighbours &neighbours, const FloatMatrix &weights,
                     float (*merge)(float, float));

/// The x > 0 at which a decreasing function equals `goal`, by bisection on log x.
template <typename Function>
float solveDecreasing(Function function, float goal)
{
    float low = -30; // Bounds on log2 x.
    float high = 30;
    for (int step = 0; step < 20; ++step) {
        const float middle = (low + high) / 2;
        (function(std::exp2(middle)) > goal ? low : high) = middle;
    }
    return std::exp2((low + high) / 2);
}

} // namespace shiftlab
