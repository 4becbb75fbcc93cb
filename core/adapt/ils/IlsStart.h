#pragma once

#include "core/adapt/UnitRows.h"

// Where ILS starts. The Stein term cannot see a basis's signs or order, so two unrelated PCAs
// would stay unrelated: the start must already be aligned.
namespace shiftlab {

struct IlsStart
{
    Matrix source; ///< s x p
    Matrix target; ///< t x p
    double targetScale = 1;
};

/// Both bases are the principal axes of the two domains, pooled with equal weight.
IlsStart sharedStart(const TrainingView &view, Index dimensions, const std::stop_token &stop);

/// Each basis spans its own domain's principal axes. The target's is turned onto the source's by
/// Procrustes on the class means, and scaled to the same variance.
IlsStart separateStart(const TrainingView &view, Index dimensions, const std::stop_token &stop);

} // namespace shiftlab
