#pragma once

#include "core/adapt/auto/ClassShape.h"
#include "core/model/Familiarity.h"

namespace shiftlab {

/// What is familiar in a target, with the distances of the rows that showed it.
struct KnownClasses
{
    /// The prototypes are the source's class means, the target rows that lie nearest to each of
    /// them, and the shots, which index the space's target rows. In an open set, the threshold
    /// moves to the gap between the near and the far rows, if many are far.
    KnownClasses(const SourceModel &source, const JointSpace &space, ClassShape shape,
                 const Indices &shots, bool openSet, const std::stop_token &stop);

    Familiarity familiarity; ///< With no correction yet.
    Vector distances;
    Vector smoothedDistances; ///< Over each row's neighbours.

    /// The rows that seem to be of a known class.
    Indices familiarRows() const;
};

} // namespace shiftlab
