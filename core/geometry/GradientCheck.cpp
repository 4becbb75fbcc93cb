#include "core/geometry/GradientCheck.h"

#include <cmath>
#include <limits>

namespace shiftlab {

GradientVerdict checkGradient(const Manifold &manifold, const CostFunction &cost,
                              const Vector &point, Random &random, double tolerance)
{
    constexpr int directions = 8;
    Vector scratch(point.size());
    cost(point, scratch);
    const Vector gradient = manifold.gradient(point, scratch);
    const double typicalSlope = manifold.norm(point, gradient) / std::sqrt(double(point.size()));

    double worstGap = 0;
    for (int i = 0; i < directions; ++i) {
        const Vector direction = manifold.randomUnitTangent(point, random);
        const double slope = manifold.inner(point, gradient, direction);
        // Curvature spoils the estimate from a long step, and rounding that from a short one, so
        // several lengths are tried and the closest estimate counts.
        double gap = std::numeric_limits<double>::infinity();
        for (const double step : {3e-2, 1e-2, 3e-3, 1e-3, 1e-4, 1e-5, 1e-6}) {
            const double ahead = cost(manifold.retract(point, step * direction), scratch);
            const double behind = cost(manifold.retract(point, -step * direction), scratch);
            gap = std::fmin(gap, std::abs((ahead - behind) / (2 * step) - slope));
        }
        worstGap = std::max(worstGap, gap);
    }
    const double relativeError = worstGap == 0 ? 0 : worstGap / typicalSlope;
    return {relativeError <= tolerance, relativeError};
}

} // namespace shiftlab
