#include "core/geometry/Manifold.h"

#include <cmath>

namespace shiftlab {

double Manifold::inner(Segment /*point*/, Segment a, Segment b) const
{
    return a.dot(b);
}

Vector Manifold::gradient(Segment point, Segment euclideanGradient) const
{
    return project(point, euclideanGradient);
}

double Manifold::norm(Segment point, Segment tangentVector) const
{
    return std::sqrt(inner(point, tangentVector, tangentVector));
}

Vector Manifold::randomUnitTangent(Segment point, Random &random) const
{
    const Vector tangentVector = project(point, flattened(random.normal(ambientSize(), 1)));
    return tangentVector / norm(point, tangentVector);
}

} // namespace shiftlab
