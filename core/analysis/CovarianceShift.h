#pragma once

#include "core/analysis/DomainGap.h"
#include "core/analysis/Latent.h"
#include "core/geometry/SpdGeodesic.h"

namespace shiftlab {

/// The two domains' covariances on three axes along which they differ, and the four geodesics
/// between those small matrices. A block of the whole space's geodesic would be no geodesic itself,
/// and would not show how each metric treats volume.
struct ShownGeodesics
{
    Matrix source; ///< 3 x 3, or smaller if the samples span fewer directions.
    Matrix target;
    Vector shares; ///< Of the pooled variance, on each of the three axes.

    Vector stops;           ///< Values of t from 0 to 1, closer together at the ends.
    Matrix logDeterminants; ///< stops x 4, along the geodesics of the whole space.

    /// A row for each recorded step of training: the step, the source's block, the target's.
    Matrix training;

    /// The point at t between the covariances on the first `axisCount` axes, padded with zeros.
    Eigen::Matrix3d pointAt(std::size_t geodesic, double t, Index axisCount = 3) const;
    /// The volume of that point's ellipsoid on all the axes, over the source's.
    double volumeAt(std::size_t geodesic, double t) const;
    Eigen::Matrix3d trainingBlock(Index row, Index side) const;
};

/// Two domains' covariances with their ridges, held on the directions that the samples span.
/// Every other direction has one variance a domain, so wide data costs no more than its rank.
class CovarianceShift
{
public:
    /// Beyond this many directions, the smallest are given their mean variance.
    static constexpr Index mostDirections = 2048;

    /// Throws an InputError that says why, if a domain has no covariance.
    CovarianceShift(const LatentRows &rows, double ridge, const std::stop_token &stop = {});

    /// From covariances that are already at hand.
    CovarianceShift(const CovariancePair &covariances, double ridge);

    DomainGap gap(const std::stop_token &stop = {}) const;

    /// `training` is a path of covariances in the same space, or empty.
    ShownGeodesics geodesics(const std::vector<CovariancePair> &training,
                             const std::stop_token &stop = {}) const;

private:
    Index restWidth() const { return m_width - m_spanned[0].rows(); }
    void setSide(std::size_t side, Matrix spanned, double variance);
    Vector logDeterminantsAlong(SpdMetric metric, const Vector &stops,
                                const std::stop_token &stop) const;

    Index m_width;
    double m_ridge;
    std::optional<Matrix> m_basis;   ///< d x k; absent if the samples span the whole space.
    std::array<Matrix, 2> m_spanned; ///< k x k
    std::array<Matrix, 2> m_rest;    ///< 1 x 1
    std::array<double, 2> m_added{};
    double m_pooledVariance = 0;
};

} // namespace shiftlab
