#pragma once

#include "core/adapt/auto/Neighbourhoods.h"
#include "core/linalg/Transform.h"

namespace shiftlab {

/// Samples of both domains in the principal coordinates of the two together.
struct JointSpace
{
    JointSpace(const Matrix &sourceRows, const Matrix &targetRows, int classCount,
               const std::stop_token &stop);
    /// With a map that is fitted already, and the source's rows after it.
    JointSpace(Transform fittedMap, Matrix mappedSource, const Matrix &targetRows, int classCount,
               const std::stop_token &stop);

    Transform map; ///< A principalMap().
    Matrix source;
    Matrix target;
    Neighbourhoods graph; ///< Of the target.

    /// The target row that is nearest to each source row.
    Indices nearestTargetRows(const std::stop_token &stop) const;
};

/// The directions() between which neighbours are sought.
Matrix neighbourDirections(const Matrix &mapped);

} // namespace shiftlab
