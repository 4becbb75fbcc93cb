#include "core/adapt/ils/LabelSpreading.h"

#include "core/base/Threads.h"
#include "core/linalg/Neighbours.h"
#include "core/model/ClassScores.h"

#include <cmath>
#include <ranges>
#include <span>

namespace shiftlab {
namespace {

constexpr Index neighbourCount = 5;
constexpr double temperature = 0.03;   ///< Divides a cosine before the softmax.
constexpr double neighbourShare = 0.9; ///< alpha in F <- alpha G F + (1 - alpha) P.
constexpr int spreadingSteps = 20;

double medianOf(Matrix values)
{
    const std::span all(values.data(), values.size());
    std::ranges::nth_element(all, all.begin() + values.size() / 2);
    return all[all.size() / 2];
}

} // namespace

LabelSpreading::LabelSpreading(Matrix target, std::stop_token stop)
    : m_target(std::move(target)),
      m_stop(std::move(stop)),
      m_graph(m_target.rows(), m_target.rows())
{
    normaliseRows(m_target);
    const auto [indices, squaredDistances] =
        nearestNeighbours(m_target, m_target, neighbourCount + 1, m_stop);
    const Index others = std::max<Index>(indices.cols() - 1, 1); // The first is the row itself.
    const double usual = std::max(medianOf(squaredDistances.rightCols(others)), 1e-12);

    // A row's edge to itself weighs as much as one of twice the usual squared distance. So the rows
    // of a rare class, whose neighbours are all far away, keep their own scores.
    std::vector<Eigen::Triplet<double, Index>> edges;
    for (Index i = 0; i < indices.rows(); ++i) {
        edges.emplace_back(i, i, std::exp(-2.0));
        for (Index k = 0; k < indices.cols(); ++k) {
            const double weight = std::exp(-std::min(squaredDistances(i, k) / usual, 200.0));
            if (const Index j = indices(i, k); j != i)
                edges.insert(edges.end(), {{i, j, weight}, {j, i, weight}});
        }
    }
    m_graph.setFromTriplets(edges.begin(), edges.end(), [](double first, double) { return first; });
    for (Index i = 0; i < m_graph.rows(); ++i)
        m_graph.row(i) /= m_graph.row(i).sum();
}

Matrix LabelSpreading::scores(Matrix known, const Labels &labels, const LabelledRows &shots,
                              int classCount) const
{
    const auto holdShots = [&](Matrix &scores) {
        for (const auto &[row, label] : std::views::zip(shots.rows, shots.labels))
            scores.row(row) = RowVector::Unit(classCount, label);
    };
    normaliseRows(known);
    const Matrix own = ownScores(known, labels, classCount);
    Matrix spread = own;
    for (int step = 0; step < spreadingSteps; ++step) {
        spread = (neighbourShare * (m_graph * spread) + (1 - neighbourShare) * own).eval();
        holdShots(spread);
    }
    return spread;
}

/// P: the mean of two softmaxes, of the cosines to each class's mean and to its nearest row.
Matrix LabelSpreading::ownScores(const Matrix &known, const Labels &labels, int classCount) const
{
    Matrix means = classMeans(known, labels, classCount);
    normaliseRows(means);
    Matrix toNearest = Matrix::Constant(m_target.rows(), classCount, -1);
    const auto findNearest = [&](Index first, Index size) {
        const Matrix cosines = m_target.middleRows(first, size) * known.transpose();
        for (Index i = 0; i < size; ++i) {
            for (Index j = 0; j < known.rows(); ++j) {
                double &best = toNearest(first + i, labels[j]);
                best = std::max(best, cosines(i, j));
            }
        }
    };
    forEachBlock(m_target.rows(), 64, findNearest, m_stop);
    return (softmaxRows(m_target * means.transpose() / temperature)
            + softmaxRows(toNearest / temperature))
           / 2;
}

} // namespace shiftlab
