#include "core/geometry/SpdDistances.h"

#include "core/base/Threads.h"
#include "core/geometry/Spd.h"
#include "core/linalg/Decompositions.h"

#include <cmath>

namespace shiftlab {

SpdDistances spdDistances(const Matrix &a, const Matrix &b, const std::stop_token &stop)
{
    const Cholesky factor(a);
    SpdDistances result;
    Matrix logA;
    Matrix logB;
    Eigen::ArrayXd ratios;   // The eigenvalues of A^-1 B.
    Eigen::ArrayXd products; // The eigenvalues of A B.
    const auto logarithm = [](const Matrix &spd, Vector &spectrum) {
        const SymmetricEigen eigen = symmetricEigen(spd);
        spectrum = eigen.values;
        return spdLogarithm(eigen);
    };
    // LAPACK's eigensolvers gain little from a second thread, so the four run side by side.
    const std::array<std::function<void()>, 4> decompositions{
        [&] { logA = logarithm(a, result.firstSpectrum); },
        [&] { logB = logarithm(b, result.secondSpectrum); },
        [&] { ratios = eigenvalues(factor.whitened(b)); },
        [&] { products = eigenvalues(factor.coloured(b)); }};
    parallelFor(std::ssize(decompositions), [&](Index i) { decompositions[i](); }, stop);
    if (ratios.minCoeff() <= 0)
        throw NumericalError("the matrices are too close to singular to compare");

    const double fidelity = products.max(0).sqrt().sum();
    result.values = {(a - b).norm(), (logA - logB).norm(), ratios.log().matrix().norm(),
                     std::sqrt(std::max(0.0, a.trace() + b.trace() - 2 * fidelity)),
                     std::max(0.0, ((1 + ratios) / (2 * ratios.sqrt())).log().sum())};
    return result;
}

} // namespace shiftlab
