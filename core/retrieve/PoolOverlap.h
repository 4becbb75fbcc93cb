#pragma once

#include "core/linalg/Transform.h"

namespace shiftlab {

/// An exemplar classifier plays down whatever its negatives have in common with its image. If the
/// pool holds the things that are searched for, that is just what a search needs.
///
/// Returns how far that seems to be so, from 0 for an unrelated pool to 1. It reads no labels: it
/// compares how near the database's images come to the pool with how near they come to each other.
/// `embed` takes the database's rows to the space of the pool's.
double poolOverlap(const Matrix &pool, const Matrix &database, const Transform &embed,
                   const std::stop_token &stop);

/// What a lambda that suits an unrelated pool is multiplied by, from 1 to 1,000. As lambda grows, a
/// classifier tends to its image less the pool's mean, and the ranking to nearly that by cosine.
double lambdaFactorFor(double overlap);

} // namespace shiftlab
