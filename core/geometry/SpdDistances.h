#pragma once

#include "core/base/Choice.h"
#include "core/linalg/Decompositions.h"

#include <functional>
#include <stop_token>

namespace shiftlab {

enum class SpdMetric {
    Euclidean,        ///< |A - B|
    LogEuclidean,     ///< |log A - log B|
    AffineInvariant,  ///< |log(A^-1/2 B A^-1/2)|
    BuresWasserstein, ///< sqrt(tr A + tr B - 2 tr (A^1/2 B A^1/2)^1/2)
    Stein,            ///< logdet((A + B) / 2) - (logdet A + logdet B) / 2; it has no geodesic
};

constexpr auto choiceNames(SpdMetric /*unused*/)
{
    return names("euclidean", "log-euclidean", "affine-invariant", "bures-wasserstein", "stein");
}

struct SpdDistances
{
    std::array<double, allValues<SpdMetric>().size()> values{};
    Vector firstSpectrum; ///< The eigenvalues of A, descending.
    Vector secondSpectrum;

    double operator[](SpdMetric metric) const { return values[std::size_t(metric)]; }
};

struct SpdLogarithm
{
    Matrix matrix;
    Vector spectrum; ///< The eigenvalues before their logarithm, descending.
};

SpdLogarithm logarithmOf(const Matrix &spd);

/// The logarithm of r I + V diag(s) V', for r > 0 and d x k orthonormal columns V, with k <= d.
SpdLogarithm logarithmOf(double ridge, const SymmetricEigen &lowRank);

/// Computes all five distances, since they share decompositions. Throws a NumericalError if either
/// matrix is singular to working precision. If `logarithm` is given, logarithm(0) supplies that of
/// A and logarithm(1) that of B, for a caller that has a quicker way to them.
SpdDistances spdDistances(const Matrix &a, const Matrix &b, const std::stop_token &stop = {},
                          const std::function<SpdLogarithm(std::size_t)> &logarithm = {});

} // namespace shiftlab
