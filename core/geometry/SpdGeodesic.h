#pragma once

#include "core/geometry/SpdDistances.h"

namespace shiftlab {

inline constexpr std::array geodesicMetrics{SpdMetric::Euclidean, SpdMetric::LogEuclidean,
                                            SpdMetric::AffineInvariant,
                                            SpdMetric::BuresWasserstein};

/// The shortest path from A (t = 0) to B (t = 1) under a metric:
///     Euclidean           (1 - t) A + t B
///     log-Euclidean       exp((1 - t) log A + t log B)
///     affine-invariant    A^1/2 (A^-1/2 B A^-1/2)^t A^1/2
///     Bures-Wasserstein   T_t A T_t, with T_t = (1 - t) I + t T and T A T = B
class SpdGeodesic
{
public:
    SpdGeodesic(SpdMetric metric, const Matrix &a, const Matrix &b);

    Matrix pointAt(double t) const;

private:
    SpdMetric m_metric;

    // The ends, in the coordinates where the path is straight: the matrices, their logarithms, or
    // aligned factors F with F F' the matrix. The affine-invariant path keeps one factor F of A
    // for which B = F diag(ratios) F'.
    Matrix m_start;
    Matrix m_end;
    Vector m_ratios;
};

} // namespace shiftlab
