#pragma once

#include "core/adapt/ils/Pairs.h"
#include "core/base/RunContext.h"
#include "core/geometry/Manifolds.h"
#include "core/linalg/CovarianceOperator.h"

#include <array>

namespace shiftlab {

struct IlsWeights
{
    double lambda = 30;        ///< Of the divergence between the domains.
    double metricWeight = 100; ///< r
    double anchor = 15;        ///< a
    double tie = 0;            ///< t. It must be 0 if the domains differ in width.
};

/// One domain's share of the problem. A sample x is a centred row, multiplied by `scale`.
struct IlsSide
{
    std::shared_ptr<const CovarianceOperator> covariance; ///< Of the centred rows.
    FloatMatrix pairedRows;                               ///< The centred rows that pairs use.
    Matrix start;                                         ///< W0, d x p.
    double scale = 1;

    /// W'x for each paired row.
    Matrix embed(const MatrixView &w) const;
};

/// The source, then the target. Pairs number their paired rows in that order too.
using IlsSides = std::array<IlsSide, 2>;

/// On St(s, p) x St(t, p) x SPD(p) x R^N, with d_k = z_1 - z_2, z = W'x and e_k = exp(v_k):
///
///     l_k  = log(1 + exp(b y_k (d_k' M d_k - 1 - y_k e_k))) / b
///     cost = mean(l_k) + |e| / N + [r S(M, I) + lambda S(Ws'Cs Ws, Wt'Ct Wt)
///                                   + a (|Ws - W0|^2 + |Wt - W0|^2) + t |Ws - Wt|^2] / p
///
/// S is the Stein divergence. The products with the data are in single precision.
class IlsCost
{
public:
    /// Rescales the sides so that the pairs' mean squared distance at the start is `spread`; b is
    /// then 1 / (the standard deviation of the same-class squared distances).
    IlsCost(IlsSides sides, std::vector<Pair> pairs, const IlsWeights &weights, double spread);

    const ProductManifold &manifold() const { return m_manifold; }
    Vector start() const;
    /// start(), but with the projections and the metric of a point that was reached on other pairs.
    Vector resume(const Vector &reached) const;
    double operator()(const Vector &point, Vector &gradient);

    /// scale W M^1/2: the map from one side's centred rows into the latent space.
    Matrix embedding(const Vector &point, std::size_t side) const;

    // These two describe the last evaluation.
    const std::vector<Term> &terms() const { return m_terms; }
    CovariancePair latentCovariances() const;

private:
    enum Factor { SourceBasis, TargetBasis, Metric, LogSlack };

    Eigen::Map<const Matrix> matrixOf(const Vector &point, std::size_t factor) const;
    Matrix differencesAt(const Vector &point) const;

    // Each returns its term and adds to the gradient.
    double pairTerm(const Vector &point, Vector &gradient) const;
    double domainTerm(const Vector &point, Vector &gradient);
    double metricTerm(const Vector &point, Vector &gradient) const;
    double anchorTerm(const Vector &point, Vector &gradient) const;
    double tieTerm(const Vector &point, Vector &gradient) const;

    IlsSides m_sides;
    std::vector<Pair> m_pairs;
    IlsWeights m_weights;
    Index m_dimensions;
    ProductManifold m_manifold;
    Eigen::ArrayXd m_signs;
    double m_sharpness = 1; ///< b

    std::vector<Term> m_terms;
    std::array<Matrix, 2> m_projectedCovariances;
    Matrix m_metric;
};

} // namespace shiftlab
