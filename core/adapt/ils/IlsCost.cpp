#include "core/adapt/ils/IlsCost.h"

#include "core/base/Error.h"
#include "core/geometry/Spd.h"
#include "core/linalg/Products.h"
#include "core/linalg/RowKernels.h"

#include <cmath>
#include <limits>

namespace shiftlab {
namespace {

constexpr double startingLogSlack = -2;

/// Added to both projected covariances, so that a domain of rank below p keeps a finite
/// divergence. The samples' scale is fixed, so an absolute value serves.
constexpr double covarianceFloor = 1e-4;

constexpr double outOfBounds = std::numeric_limits<double>::infinity();

ProductManifold manifoldFor(const IlsSides &sides, Index pairCount)
{
    const Index p = sides[0].start.cols();
    return ProductManifold({std::make_shared<StiefelManifold>(sides[0].start.rows(), p),
                            std::make_shared<StiefelManifold>(sides[1].start.rows(), p),
                            std::make_shared<SpdManifold>(p),
                            std::make_shared<EuclideanManifold>(pairCount)});
}

/// The standard deviation of the values for which `chosen` is 1. Where they are too few to have
/// one, the mean of all the values stands in.
double deviationOfChosen(const Eigen::ArrayXd &values, const Eigen::ArrayXd &chosen)
{
    const double count = std::max(chosen.sum(), 1.0);
    const double mean = (values * chosen).sum() / count;
    const double deviation = std::sqrt(((values - mean).square() * chosen).sum() / count);
    return deviation > 1e-6 * values.mean() ? deviation : values.mean();
}

} // namespace

Matrix IlsSide::embed(const MatrixView &w) const
{
    const FloatMatrix basis = (scale * w).cast<float>();
    const FloatMatrix embedded = pairedRows * basis;
    return widened(embedded);
}

IlsCost::IlsCost(IlsSides sides, std::vector<Pair> pairs, const IlsWeights &weights, double spread)
    : m_sides(std::move(sides)),
      m_pairs(std::move(pairs)),
      m_weights(weights),
      m_dimensions(m_sides[0].start.cols()),
      m_manifold(manifoldFor(m_sides, std::ssize(m_pairs))),
      m_signs(m_pairs.size())
{
    std::ranges::transform(m_pairs, m_signs.begin(), &Pair::sign);
    const Eigen::ArrayXd squaredDistances = differencesAt(start()).rowwise().squaredNorm();
    if (!(squaredDistances.mean() > 0))
        throw InputError("the labelled rows do not differ, so ILS has nothing to learn from");
    const double stretch = spread / squaredDistances.mean();
    for (IlsSide &side : m_sides)
        side.scale *= std::sqrt(stretch);
    m_sharpness = 1 / (stretch * deviationOfChosen(squaredDistances, m_signs.max(0)));
}

Vector IlsCost::start() const
{
    Vector point(m_manifold.ambientSize());
    point << flattened(m_sides[0].start), flattened(m_sides[1].start),
        flattened(Matrix::Identity(m_dimensions, m_dimensions)),
        Vector::Constant(m_signs.size(), startingLogSlack);
    return point;
}

Vector IlsCost::resume(const Vector &reached) const
{
    Vector point = start();
    const Index learnt = point.size() - m_signs.size();
    point.head(learnt) = reached.head(learnt);
    return point;
}

double IlsCost::operator()(const Vector &point, Vector &gradient)
{
    gradient.setZero(point.size());
    m_metric = matrixOf(point, Metric);
    m_terms = {{"pairs", pairTerm(point, gradient)},
               {"domain gap", domainTerm(point, gradient)},
               {"metric", metricTerm(point, gradient)},
               {"anchor", anchorTerm(point, gradient)}};
    if (m_weights.tie > 0)
        m_terms.push_back({"tie", tieTerm(point, gradient)});
    double cost = 0;
    for (const Term &term : m_terms)
        cost += term.value;
    return cost;
}

Matrix IlsCost::embedding(const Vector &point, std::size_t side) const
{
    return m_sides[side].scale * matrixOf(point, side) * spdPower(matrixOf(point, Metric), 0.5);
}

CovariancePair IlsCost::latentCovariances() const
{
    const Matrix root = spdPower(m_metric, 0.5);
    return {.source = root * m_projectedCovariances[0] * root,
            .target = root * m_projectedCovariances[1] * root};
}

Eigen::Map<const Matrix> IlsCost::matrixOf(const Vector &point, std::size_t factor) const
{
    return asMatrix(m_manifold.part(point, factor), m_dimensions);
}

Matrix IlsCost::differencesAt(const Vector &point) const
{
    const auto &[source, target] = m_sides;
    Matrix embedded(source.pairedRows.rows() + target.pairedRows.rows(), m_dimensions);
    embedded << source.embed(matrixOf(point, SourceBasis)),
        target.embed(matrixOf(point, TargetBasis));
    return pairDifferences(embedded, m_pairs);
}

double IlsCost::pairTerm(const Vector &point, Vector &gradient) const
{
    const auto count = double(m_pairs.size());
    const Matrix differences = differencesAt(point);
    const Matrix stretched = differences * matrixOf(point, Metric);
    const Eigen::ArrayXd squaredDistances = differences.cwiseProduct(stretched).rowwise().sum();
    const Eigen::ArrayXd slack = m_manifold.part(point, LogSlack).array().exp();
    const double slackNorm = slack.matrix().norm();

    // The softplus and its slope, in a form that cannot overflow.
    const Eigen::ArrayXd exponent = m_sharpness * (m_signs * (squaredDistances - 1) - slack);
    const Eigen::ArrayXd decay = (-exponent.abs()).exp();
    const Eigen::ArrayXd losses = (exponent.max(0) + (1 + decay).log()) / m_sharpness;
    const Eigen::ArrayXd slopes = (exponent > 0).select(1, decay) / (1 + decay) / count;
    const Vector pulls = slopes * m_signs;

    m_manifold.part(gradient, LogSlack).array() += slack * (slack / slackNorm / count - slopes);
    const Matrix pulled = pulls.asDiagonal() * differences;
    m_manifold.part(gradient, Metric) += flattened(differences.transpose() * pulled);

    // Each pair's force is scattered onto its two samples; then one product a side reaches W.
    const Index sourceRows = m_sides[0].pairedRows.rows();
    Matrix forces = Matrix::Zero(sourceRows + m_sides[1].pairedRows.rows(), m_dimensions);
    for (Index k = 0; k < pulls.size(); ++k) {
        forces.row(m_pairs[k].first) += 2 * pulls[k] * stretched.row(k);
        forces.row(m_pairs[k].second) -= 2 * pulls[k] * stretched.row(k);
    }
    for (const Factor basis : {SourceBasis, TargetBasis}) {
        const IlsSide &side = m_sides[basis];
        const Index first = basis == SourceBasis ? 0 : sourceRows;
        const FloatMatrix own = forces.middleRows(first, side.pairedRows.rows()).cast<float>();
        const FloatMatrix pull = side.pairedRows.transpose() * own;
        m_manifold.part(gradient, basis) += flattened(widened(pull, side.scale));
    }
    return losses.mean() + slackNorm / count;
}

double IlsCost::domainTerm(const Vector &point, Vector &gradient)
{
    std::array<Matrix, 2> products; // C W
    for (const Factor basis : {SourceBasis, TargetBasis}) {
        const IlsSide &side = m_sides[basis];
        const auto w = matrixOf(point, basis);
        products[basis] = side.scale * side.scale * side.covariance->times(w);
        m_projectedCovariances[basis] = symmetrised(w.transpose() * products[basis]);
        m_projectedCovariances[basis].diagonal().array() += covarianceFloor;
    }
    const auto stein = steinDivergence(m_projectedCovariances[0], m_projectedCovariances[1]);
    if (!stein)
        return outOfBounds;
    const double weight = m_weights.lambda / double(m_dimensions);
    m_manifold.part(gradient, SourceBasis) +=
        flattened(2 * weight * products[0] * stein->firstGradient);
    m_manifold.part(gradient, TargetBasis) +=
        flattened(2 * weight * products[1] * stein->secondGradient);
    return weight * stein->value;
}

double IlsCost::metricTerm(const Vector &point, Vector &gradient) const
{
    const auto stein =
        steinDivergence(matrixOf(point, Metric), Matrix::Identity(m_dimensions, m_dimensions));
    if (!stein)
        return outOfBounds;
    const double weight = m_weights.metricWeight / double(m_dimensions);
    m_manifold.part(gradient, Metric) += weight * flattened(stein->firstGradient);
    return weight * stein->value;
}

double IlsCost::anchorTerm(const Vector &point, Vector &gradient) const
{
    const double weight = m_weights.anchor / double(m_dimensions);
    double drift = 0;
    for (const Factor basis : {SourceBasis, TargetBasis}) {
        const Vector moved = m_manifold.part(point, basis) - flattened(m_sides[basis].start);
        m_manifold.part(gradient, basis) += 2 * weight * moved;
        drift += moved.squaredNorm();
    }
    return weight * drift;
}

double IlsCost::tieTerm(const Vector &point, Vector &gradient) const
{
    const double weight = m_weights.tie / double(m_dimensions);
    const Vector apart = m_manifold.part(point, SourceBasis) - m_manifold.part(point, TargetBasis);
    m_manifold.part(gradient, SourceBasis) += 2 * weight * apart;
    m_manifold.part(gradient, TargetBasis) -= 2 * weight * apart;
    return weight * apart.squaredNorm();
}

} // namespace shiftlab
