#pragma once

#include "core/adapt/TrainingView.h"
#include "core/base/RunContext.h"
#include "core/linalg/CovarianceOperator.h"
#include "core/linalg/Transform.h"

// Where ILS starts. The Stein term cannot see a basis's signs or order, so two unrelated PCAs
// would stay unrelated: the start must already be aligned.
namespace shiftlab {

/// A domain's rows scaled to length 1 and centred.
struct CentredDomain
{
    Transform centre;
    std::shared_ptr<const CovarianceOperator> covariance;
};

CentredDomain centredDomain(const Domain &domain, const std::stop_token &stop);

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
