#pragma once

#include "core/base/Choice.h"
#include "core/base/Matrix.h"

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

/// All five at once, since they share decompositions. Throws a NumericalError if either matrix is
/// singular to working precision.
SpdDistances spdDistances(const Matrix &a, const Matrix &b, const std::stop_token &stop = {});

} // namespace shiftlab
