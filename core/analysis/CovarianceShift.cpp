#include "core/analysis/CovarianceShift.h"

#include "core/base/Threads.h"
#include "core/geometry/Spd.h"
#include "core/linalg/Products.h"
#include "core/linalg/Statistics.h"

#include <numbers>
#include <numeric>

namespace shiftlab {
namespace {

constexpr Index stopCount = 25;

/// Up to three orthonormal axes on which the two variances differ most: eigenvectors of A - B. The
/// second is one on which the other domain is the wider, if there is a sizeable one. Equal
/// covariances get their own leading axes.
Matrix differingAxes(const Matrix &a, const Matrix &b)
{
    const auto [gaps, vectors] = symmetricEigen(a.isApprox(b, 1e-9) ? a : Matrix(a - b));
    Indices order(gaps.size());
    std::ranges::iota(order, 0);
    std::ranges::stable_sort(order, std::greater(), [&](Index i) { return std::abs(gaps[i]); });
    const auto opposed =
        std::ranges::find_if(order, [&](Index i) { return gaps[i] / gaps[order.front()] < -0.1; });
    if (opposed != order.end())
        std::rotate(order.begin() + 1, opposed, opposed + 1);
    order.resize(std::min<std::size_t>(order.size(), 3));
    return vectors(Eigen::placeholders::all, order);
}

Eigen::Matrix3d padded(const Matrix &square)
{
    Eigen::Matrix3d block = Eigen::Matrix3d::Zero();
    block.topLeftCorner(square.rows(), square.cols()) = square;
    return block;
}

Matrix restricted(const Matrix &covariance, const Matrix &axes)
{
    return symmetrised(axes.transpose() * (covariance * axes));
}

/// Both domains about their own means, weighted so that X'X is the pooled covariance.
Matrix pooledDeviations(const LatentRows &rows)
{
    Matrix deviations = rows.rows;
    const auto centre = [](Eigen::Ref<Matrix> part, std::string_view side) {
        part.rowwise() -= columnMeans(part);
        if (part.isZero(0))
            throw InputError("the {} has no two different samples, so it has no covariance", side);
        part /= std::sqrt(2 * double(part.rows() - 1));
    };
    centre(deviations.topRows(rows.sourceSize), "source");
    centre(deviations.bottomRows(rows.target().rows()), "target");
    return deviations;
}

} // namespace

Eigen::Matrix3d ShownGeodesics::pointAt(std::size_t geodesic, double t, Index axisCount) const
{
    const Index size = std::min(axisCount, source.rows());
    const SpdGeodesic path(geodesicMetrics[geodesic], source.topLeftCorner(size, size),
                           target.topLeftCorner(size, size));
    return padded(path.pointAt(t));
}

double ShownGeodesics::volumeAt(std::size_t geodesic, double t) const
{
    const Matrix point = SpdGeodesic(geodesicMetrics[geodesic], source, target).pointAt(t);
    return std::exp((Cholesky(point).logDeterminant() - Cholesky(source).logDeterminant()) / 2);
}

Eigen::Matrix3d ShownGeodesics::trainingBlock(Index row, Index side) const
{
    return training.row(row).segment<9>(1 + 9 * side).reshaped(3, 3);
}

CovarianceShift::CovarianceShift(const LatentRows &rows, double ridge, const std::stop_token &stop)
    : m_width(rows.rows.cols()), m_ridge(ridge)
{
    const Matrix deviations = pooledDeviations(rows);
    if (m_width > std::min(deviations.rows(), mostDirections)) {
        const Index count = std::min(deviations.rows(), mostDirections);
        m_basis = principalComponents(deviations, count, stop).axes.vectors;
    }
    for (const std::size_t side : {0, 1}) {
        const auto own = side == 0 ? deviations.topRows(rows.sourceSize)
                                   : deviations.bottomRows(rows.target().rows());
        throwIfCancelled(stop);
        setSide(side, 2 * (m_basis ? columnProducts(own * *m_basis) : columnProducts(own)),
                2 * own.squaredNorm());
    }
}

CovarianceShift::CovarianceShift(const CovariancePair &covariances, double ridge)
    : m_width(covariances.source.rows()), m_ridge(ridge)
{
    setSide(0, covariances.source, covariances.source.trace());
    setSide(1, covariances.target, covariances.target.trace());
}

void CovarianceShift::setSide(std::size_t side, Matrix spanned, double variance)
{
    const double left = std::max(0.0, variance - spanned.trace());
    m_pooledVariance += variance / 2;
    m_added[side] = m_ridge * variance / double(m_width);
    m_spanned[side] = std::move(spanned);
    m_spanned[side].diagonal().array() += m_added[side];
    const double restVariance = m_added[side] + left / double(std::max<Index>(restWidth(), 1));
    m_rest[side] = Matrix::Constant(1, 1, restVariance);
}

DomainGap CovarianceShift::gap(const std::stop_token &stop) const
{
    DomainGap gap{spdDistances(m_spanned[0], m_spanned[1], stop), m_added};
    const std::array spectra{&gap.distances.firstSpectrum, &gap.distances.secondSpectrum};
    for (const std::size_t side : {0, 1}) {
        Vector &spectrum = *spectra[side];
        gap.ranks[side] = numericalRank(spectrum.array() - m_added[side]);
        spectrum.conservativeResize(m_width);
        spectrum.tail(restWidth()).setConstant(m_rest[side](0, 0));
        std::ranges::sort(spectrum, std::greater());
    }
    if (restWidth() == 0)
        return gap;
    // Over diagonal blocks, squared distances add up, and so does the Stein divergence.
    const SpdDistances rest = spdDistances(m_rest[0], m_rest[1]);
    for (const SpdMetric metric : allValues<SpdMetric>()) {
        double &value = gap.distances.values[std::size_t(metric)];
        value = metric == SpdMetric::Stein
                    ? value + double(restWidth()) * rest[metric]
                    : std::hypot(value, std::sqrt(double(restWidth())) * rest[metric]);
    }
    return gap;
}

Vector CovarianceShift::logDeterminantsAlong(SpdMetric metric, const Vector &stops,
                                             const std::stop_token &stop) const
{
    const auto along = [&](const std::array<Matrix, 2> &ends) -> Vector {
        // On these two geodesics the log-determinant is linear in t, so the ends are enough.
        if (metric == SpdMetric::LogEuclidean || metric == SpdMetric::AffineInvariant) {
            return (1 - stops.array()) * Cholesky(ends[0]).logDeterminant()
                   + stops.array() * Cholesky(ends[1]).logDeterminant();
        }
        const SpdGeodesic path(metric, ends[0], ends[1]);
        return stops.unaryExpr([&](double t) {
            throwIfCancelled(stop);
            return Cholesky(path.pointAt(t)).logDeterminant();
        });
    };
    Vector values = along(m_spanned);
    if (restWidth() > 0)
        values += double(restWidth()) * along(m_rest);
    return values;
}

ShownGeodesics CovarianceShift::geodesics(const std::vector<CovariancePair> &training,
                                          const std::stop_token &stop) const
{
    const Matrix axes = differingAxes(m_spanned[0], m_spanned[1]);
    ShownGeodesics shown{
        .source = restricted(m_spanned[0], axes),
        .target = restricted(m_spanned[1], axes),
        .shares = Vector::Zero(3),
        .stops = (1 - Eigen::ArrayXd::LinSpaced(stopCount, 0, std::numbers::pi).cos()) / 2,
        .logDeterminants = Matrix(stopCount, geodesicMetrics.size())};
    const Eigen::ArrayXd variances = (shown.source + shown.target).diagonal() / 2;
    shown.shares.head(axes.cols()) =
        (variances - (m_added[0] + m_added[1]) / 2).max(0) / m_pooledVariance;

    const Index last = std::ssize(geodesicMetrics) - 1; // The slowest, so it starts first.
    const auto follow = [&](Index i) {
        shown.logDeterminants.col(last - i) =
            logDeterminantsAlong(geodesicMetrics[last - i], shown.stops, stop);
    };
    parallelFor(last + 1, follow, stop);

    if (training.empty() || training.front().source.rows() != m_width)
        return shown;
    const Matrix wholeAxes = m_basis ? *m_basis * axes : axes;
    const auto blockOf = [&](const Matrix &covariance) -> RowVector {
        return padded(restricted(withRidge(covariance, m_ridge), wholeAxes)).reshaped();
    };
    shown.training.resize(std::ssize(training), 19);
    for (Index row = 0; const CovariancePair &pair : training)
        shown.training.row(row++) << pair.step, blockOf(pair.source), blockOf(pair.target);
    return shown;
}

} // namespace shiftlab
