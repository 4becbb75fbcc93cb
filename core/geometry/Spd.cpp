#include "core/geometry/Spd.h"

#include "core/base/Error.h"

namespace shiftlab {

Matrix withRidge(Matrix covariance, double ridge)
{
    covariance.diagonal().array() += ridge * covariance.trace() / double(covariance.rows());
    return covariance;
}

Matrix spdPower(const Matrix &spd, double exponent)
{
    const SymmetricEigen eigen = symmetricEigen(spd);
    return eigen.withValues(eigen.values.array().max(0).pow(exponent));
}

Matrix spdLogarithm(const SymmetricEigen &eigen)
{
    if (numericalRank(eigen.values, 1e-15) < eigen.values.size())
        throw NumericalError("a singular matrix has no logarithm");
    // withValues() takes no negative value, so the lowest logarithm is subtracted from all, and
    // added back on the diagonal.
    const Vector logarithms = eigen.values.array().log();
    const double lowest = logarithms.minCoeff();
    Matrix result = eigen.withValues(logarithms.array() - lowest);
    result.diagonal().array() += lowest;
    return result;
}

Matrix symmetricExponential(const Matrix &symmetric)
{
    const SymmetricEigen eigen = symmetricEigen(symmetric);
    return eigen.withValues(eigen.values.array().exp());
}

std::optional<SteinDivergence> steinDivergence(const Matrix &first, const Matrix &second)
{
    const auto p = Cholesky::attempt(first);
    const auto q = Cholesky::attempt(second);
    const auto mean = Cholesky::attempt((first + second) / 2);
    if (!p || !q || !mean)
        return std::nullopt;
    const Matrix meanInverse = mean->inverse();
    return SteinDivergence{.value = mean->logDeterminant()
                                    - (p->logDeterminant() + q->logDeterminant()) / 2,
                           .firstGradient = (meanInverse - p->inverse()) / 2,
                           .secondGradient = (meanInverse - q->inverse()) / 2};
}

} // namespace shiftlab
