#include "core/geometry/SpdGeodesic.h"

#include "core/geometry/Spd.h"
#include "core/linalg/Products.h"

namespace shiftlab {

SpdGeodesic::SpdGeodesic(SpdMetric metric, const Matrix &a, const Matrix &b) : m_metric(metric)
{
    switch (metric) {
    case SpdMetric::Euclidean:
        m_start = a;
        m_end = b;
        break;
    case SpdMetric::LogEuclidean:
        m_start = spdLogarithm(symmetricEigen(a));
        m_end = spdLogarithm(symmetricEigen(b));
        break;
    case SpdMetric::AffineInvariant: {
        const Cholesky factor(a);
        const SymmetricEigen relative = symmetricEigen(factor.whitened(b));
        m_start = factor.lower() * relative.vectors;
        m_ratios = relative.values.cwiseMax(0);
        break;
    }
    case SpdMetric::BuresWasserstein: {
        m_start = Cholesky(a).lower();
        const Matrix endFactor = Cholesky(b).lower();
        m_end = endFactor * polarFactor(endFactor.transpose() * m_start);
        break;
    }
    case SpdMetric::Stein:
        throw InputError("the Stein divergence has no geodesic");
    }
}

Matrix SpdGeodesic::pointAt(double t) const
{
    if (m_metric == SpdMetric::AffineInvariant) {
        const Vector stretch = m_ratios.array().pow(t / 2);
        return rowProducts(m_start * stretch.asDiagonal());
    }
    Matrix between = (1 - t) * m_start + t * m_end;
    if (m_metric == SpdMetric::LogEuclidean)
        return symmetricExponential(between);
    if (m_metric == SpdMetric::BuresWasserstein)
        return rowProducts(between);
    return between;
}

} // namespace shiftlab
