#pragma once

#include "core/analysis/DomainGap.h"
#include "core/analysis/Latent.h"
#include "core/geometry/SpdGeodesic.h"

namespace shiftlab {

/// The four geodesics from the source's covariance to the target's. They are computed in the
/// whole space, and shown on the pooled covariance's three leading axes.
struct ShownGeodesics
{
    Vector stops;           ///< Values of t from 0 to 1, closer together at the ends.
    Matrix blocks;          ///< A row a stop: each geodesic's 3 x 3 block, one after another.
    Matrix logDeterminants; ///< stops x 4, of the whole matrices.
    Vector shares;          ///< Of the pooled variance, on each of the three axes.

    /// A row for each recorded step of training: the step, the source's block, the target's.
    Matrix training;

    /// Between stops it is interpolated.
    Eigen::Matrix3d blockAt(std::size_t geodesic, double t) const;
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
    void follow(std::size_t geodesic, const Matrix &axes, ShownGeodesics &shown,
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
