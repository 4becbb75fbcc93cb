#pragma once

#include "core/adapt/TrainingView.h"
#include "core/linalg/CovarianceOperator.h"
#include "core/linalg/Transform.h"

// Statistics of rows scaled to length 1, where ILS, TCA, JDA and SPL all begin. They are kept in
// the domains' memos, so methods and tasks share them.
namespace shiftlab {

struct UnitDomain
{
    Vector factors; ///< One over each row's length.
    RowVector mean; ///< Of the unit rows.
    std::shared_ptr<const CovarianceOperator> covariance;

    /// Scales a row to length 1 and subtracts the mean.
    Transform centre() const;
};

/// The source's, then the target's.
using UnitDomains = std::array<std::shared_ptr<const UnitDomain>, 2>;
UnitDomains unitDomains(const TrainingView &view, const std::stop_token &stop);

/// CovarianceOperator::axes(), but it throws an InputError if there are none.
SymmetricEigen principalAxes(const CovarianceOperator &covariance, Index count,
                             const std::stop_token &stop);

/// The leading eigenvectors of the sum of the two domains' covariances.
SharedMatrix sharedAxes(const TrainingView &view, Index count, const std::stop_token &stop);

/// The scatter S, the sum of (x - m)'(x - m), of both domains' unit rows together.
struct PooledScatter
{
    RowVector mean;
    CovarianceOperator matrix;
    SymmetricEigen axes; ///< As many as were asked for, up to its rank.
};

std::shared_ptr<const PooledScatter> pooledScatter(const TrainingView &view, Index axisCount,
                                                   const std::stop_token &stop);

} // namespace shiftlab
