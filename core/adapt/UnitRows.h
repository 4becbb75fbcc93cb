#pragma once

#include "core/adapt/TrainingView.h"
#include "core/linalg/CovarianceOperator.h"
#include "core/linalg/Transform.h"

#include <functional>

// Statistics of rows scaled to length 1, where ILS, TCA, JDA and SPL all begin. They are kept in
// the domains' memos, so methods and tasks share them.
namespace shiftlab {

struct CentredDomain
{
    RowVector mean;   ///< Of the unit rows.
    Transform centre; ///< Scales a row to length 1 and subtracts that.
    std::shared_ptr<const CovarianceOperator> covariance;
};

CentredDomain centredDomain(const Domain &domain, const std::stop_token &stop);

/// The leading eigenpairs of a size x size covariance, as far as single precision sees them.
/// Throws an InputError if there are none.
SymmetricEigen principalAxes(const std::function<Matrix(const MatrixView &)> &times, Index size,
                             Index count, const std::stop_token &stop);

/// The scatter S, the sum of (x - m)'(x - m), of both domains' unit rows together.
class PooledScatter
{
public:
    PooledScatter(const TrainingView &view, std::stop_token stop);

    const RowVector &mean() const { return m_mean; }
    Matrix times(const MatrixView &w) const;
    std::shared_ptr<const SymmetricEigen> axes(Index count) const;

private:
    std::array<const Domain *, 2> m_domains;
    std::array<CentredDomain, 2> m_centred;
    RowVector m_mean;
    std::stop_token m_stop;
};

/// A view's domains in an order that its reverse shares, for memos about the pair.
std::array<const Domain *, 2> unorderedPair(const TrainingView &view);

} // namespace shiftlab
