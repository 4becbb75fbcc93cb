#pragma once

#include "core/geometry/Solver.h"

namespace shiftlab {

struct GradientVerdict
{
    bool correct = false;

    /// The largest gap, over the directions tried, between the slope that the gradient gives and
    /// the one that central differences measure, as a share of that slope's typical size.
    double relativeError = 0;
};

/// Compares a cost's gradient with finite differences along random tangent directions.
GradientVerdict checkGradient(const Manifold &manifold, const CostFunction &cost,
                              const Vector &point, Random &random, double tolerance = 1e-6);

} // namespace shiftlab
