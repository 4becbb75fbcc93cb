#include "core/geometry/SpdDistances.h"

#include "core/base/Threads.h"
#include "core/geometry/Spd.h"

#include <cmath>

namespace shiftlab {

SpdLogarithm logarithmOf(const Matrix &spd)
{
    const SymmetricEigen eigen = symmetricEigen(spd);
    return {spdLogarithm(eigen), eigen.values};
}

SpdLogarithm logarithmOf(double ridge, const SymmetricEigen &lowRank)
{
    SpdLogarithm result{lowRank.withValues((lowRank.values / ridge).array().log1p()),
                        Vector::Constant(lowRank.vectors.rows(), ridge)};
    result.matrix.diagonal().array() += std::log(ridge);
    result.spectrum.head(lowRank.values.size()) += lowRank.values;
    return result;
}

SpdDistances spdDistances(const Matrix &a, const Matrix &b, const std::stop_token &stop,
                          const std::function<SpdLogarithm(std::size_t)> &logarithm)
{
    const Cholesky factor(a);
    SpdLogarithm logA;
    SpdLogarithm logB;
    Eigen::ArrayXd ratios;   // The eigenvalues of A^-1 B.
    Eigen::ArrayXd products; // The eigenvalues of A B.
    // LAPACK's eigensolvers gain little from a second thread, so the four run in parallel.
    const std::array<std::function<void()>, 4> decompositions{
        [&] { logA = logarithm ? logarithm(0) : logarithmOf(a); },
        [&] { logB = logarithm ? logarithm(1) : logarithmOf(b); },
        [&] { ratios = eigenvalues(factor.whitened(b)); },
        [&] { products = eigenvalues(factor.coloured(b)); }};
    parallelFor(std::ssize(decompositions), [&](Index i) { decompositions[i](); }, stop);
    if (ratios.minCoeff() <= 0)
        throw NumericalError("the matrices are too close to singular to compare");

    const double fidelity = products.max(0).sqrt().sum();
    return {{(a - b).norm(), (logA.matrix - logB.matrix).norm(), ratios.log().matrix().norm(),
             std::sqrt(std::max(0.0, a.trace() + b.trace() - 2 * fidelity)),
             std::max(0.0, ((1 + ratios) / (2 * ratios.sqrt())).log().sum())},
            std::move(logA.spectrum),
            std::move(logB.spectrum)};
}

} // namespace shiftlab
