#pragma once

#include "core/adapt/UnitRows.h"

// Where ILS starts. The Stein term cannot see a basis's signs or order, so two unrelated PCAs
// would stay unrelated: the start must already be aligned.
namespace shiftlab {

/// One domain as ILS trains on it.
struct IlsDomain
{
    SharedMatrix rows;
    LabelledRows labelled;
    Transform centre; ///< Takes a row to the sample that the projection is applied to.
    std::shared_ptr<const CovarianceOperator> covariance; ///< Of those samples.
    Matrix start;                                         ///< W0, d x p.
    double scale = 1; ///< Gives the target's samples the size of the source's.
};

/// The source, then the target.
using IlsDomains = std::array<IlsDomain, 2>;

/// Both projections start at the principal axes of the two domains, pooled with equal weight.
IlsDomains sharedStart(const TrainingView &view, Index dimensions, const std::stop_token &stop);

/// Each projection spans its own domain's principal axes. The target's is turned onto the source's
/// by Procrustes on the class means, and scaled to the same variance.
IlsDomains separateStart(const TrainingView &view, Index dimensions, const std::stop_token &stop);

} // namespace shiftlab
