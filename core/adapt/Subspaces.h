#pragma once

#include "core/adapt/Method.h"

namespace shiftlab {

/// Each domain's principal axes, as many on each side; a note says if the rank caps them.
struct Subspaces
{
    Subspaces(const TrainingView &view, Index dimensions, RunContext &context);

    Transform centreSource;
    Transform centreTarget;
    Matrix source; ///< d x p
    Matrix target;

    /// d x 2p: a basis B for which B B' is the geodesic flow kernel between the two.
    Matrix geodesicFlow() const;
};

} // namespace shiftlab
