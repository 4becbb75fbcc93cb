#pragma once

#include "core/base/Matrix.h"

namespace shiftlab {

/// The points, moved and scaled to fill the square from -1 to 1, or in 3D the unit ball.
Matrix fittedToView(Matrix points);

/// The points, centred and turned or mirrored to lie closest to the same rows of `reference`
/// (orthogonal Procrustes). Distances between them do not change.
Matrix alignedTo(const Matrix &points, const Matrix &reference);

struct Placement
{
    Matrix coordinates;       ///< n x dimensions
    double varianceShare = 0; ///< The kept share of the sum of the positive eigenvalues.
};

/// Classical multidimensional scaling of an n x n matrix of distances.
Placement placeByDistance(const Matrix &distances, int dimensions);

} // namespace shiftlab
