#include "core/analysis/CovarianceShift.h"

#include "core/base/Threads.h"
#include "core/geometry/Spd.h"
#include "core/linalg/Products.h"
#include "core/linalg/Statistics.h"

#include <numbers>

namespace shiftlab {
namespace {

constexpr Index stopCount = 25;

Eigen::Matrix3d blockIn(const Matrix &table, Index row, Index column)
{
    return table.row(row).segment<9>(column).reshaped(3, 3);
}

/// P' exp(S) P by Taylor's series, which takes no decomposition. `floor` is at most the smallest
/// eigenvalue of S, so that no terms cancel.
Matrix exponentialBlock(Matrix symmetric, double floor, const Matrix &axes)
{
    symmetric.diagonal().array() -= floor;
    Matrix term = axes;
    Matrix half = axes; // exp((S - floor) / 2) P
    for (int order = 1; term.norm() > 1e-10 * half.norm(); ++order) {
        term = symmetric * term / (2 * order);
        half += term;
    }
    return std::exp(floor) * columnProducts(half);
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

Eigen::Matrix3d ShownGeodesics::blockAt(std::size_t geodesic, double t) const
{
    const Index after = std::lower_bound(stops.begin() + 1, stops.end() - 1, t) - stops.begin();
    const double weight = (t - stops[after - 1]) / (stops[after] - stops[after - 1]);
    const Index column = 9 * Index(geodesic);
    return (1 - weight) * blockIn(blocks, after - 1, column)
           + weight * blockIn(blocks, after, column);
}

Eigen::Matrix3d ShownGeodesics::trainingBlock(Index row, Index side) const
{
    return blockIn(training, row, 1 + 9 * side);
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

void CovarianceShift::follow(std::size_t geodesic, const Matrix &axes, ShownGeodesics &shown,
                             const std::stop_token &stop) const
{
    const SpdMetric metric = geodesicMetrics[geodesic];
    const auto record = [&](Index i, const Matrix &block, double logDeterminant) {
        throwIfCancelled(stop);
        if (restWidth() > 0) {
            const Matrix rest = SpdGeodesic(metric, m_rest[0], m_rest[1]).pointAt(shown.stops[i]);
            logDeterminant += double(restWidth()) * std::log(rest(0, 0));
        }
        shown.blocks.row(i).segment<9>(9 * Index(geodesic)) = block.reshaped();
        shown.logDeterminants(i, Index(geodesic)) = logDeterminant;
    };
    if (metric != SpdMetric::LogEuclidean) {
        const SpdGeodesic path(metric, m_spanned[0], m_spanned[1]);
        for (Index i = 0; i < stopCount; ++i) {
            const Matrix point = path.pointAt(shown.stops[i]);
            record(i, axes.transpose() * (point * axes), Cholesky(point).logDeterminant());
        }
        return;
    }
    // Here a whole point would take a decomposition at each stop.
    const std::array ends{symmetricEigen(m_spanned[0]), symmetricEigen(m_spanned[1])};
    const std::array logarithms{spdLogarithm(ends[0]), spdLogarithm(ends[1])};
    for (Index i = 0; i < stopCount; ++i) {
        const double t = shown.stops[i];
        const Matrix between = (1 - t) * logarithms[0] + t * logarithms[1];
        const double floor =
            std::lerp(std::log(ends[0].values.minCoeff()), std::log(ends[1].values.minCoeff()), t);
        record(i, exponentialBlock(between, floor, axes), between.trace());
    }
}

ShownGeodesics CovarianceShift::geodesics(const std::vector<CovariancePair> &training,
                                          const std::stop_token &stop) const
{
    const Index count = std::min<Index>(3, m_spanned[0].rows());
    const SymmetricEigen pooled = leadingEigen((m_spanned[0] + m_spanned[1]) / 2, count);
    Matrix axes = Matrix::Zero(m_spanned[0].rows(), 3);
    axes.leftCols(count) = pooled.vectors;

    ShownGeodesics shown{
        .stops = (1 - Eigen::ArrayXd::LinSpaced(stopCount, 0, std::numbers::pi).cos()) / 2,
        .blocks = Matrix(stopCount, 9 * geodesicMetrics.size()),
        .logDeterminants = Matrix(stopCount, geodesicMetrics.size()),
        .shares = Vector::Zero(3)};
    shown.shares.head(count) =
        (pooled.values.array() - (m_added[0] + m_added[1]) / 2).max(0) / m_pooledVariance;
    const Index last = std::ssize(geodesicMetrics) - 1; // The slowest, so it starts first.
    parallelFor(last + 1, [&](Index i) { follow(last - i, axes, shown, stop); }, stop);

    if (training.empty() || training.front().source.rows() != m_width)
        return shown;
    const Matrix wholeAxes = m_basis ? *m_basis * axes : axes;
    const auto blockOf = [&](const Matrix &covariance) -> RowVector {
        return (wholeAxes.transpose() * withRidge(covariance, m_ridge) * wholeAxes).reshaped();
    };
    shown.training.resize(std::ssize(training), 19);
    for (Index row = 0; const CovariancePair &pair : training)
        shown.training.row(row++) << pair.step, blockOf(pair.source), blockOf(pair.target);
    return shown;
}

} // namespace shiftlab
