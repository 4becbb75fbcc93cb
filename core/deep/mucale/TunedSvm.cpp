#include "core/deep/mucale/TunedSvm.h"

#include "core/base/Threads.h"
#include "core/geometry/Manifolds.h"
#include "core/geometry/Solver.h"
#include "core/linalg/Statistics.h"
#include "core/model/ClassScores.h"
#include "core/model/LinearModels.h"

namespace shiftlab {
namespace {

constexpr Index foldCount = 5;
constexpr std::array costs{0.3, 1.0, 3.0, 10.0, 30.0, 100.0, 300.0, 1000.0};
constexpr double usualCost = 10;

struct Fold
{
    Indices training;
    Indices heldOut;
    Vector point; ///< The solution at the last cost, from which the next one starts.

    /// Writes the held-out rows of `scores`.
    void fit(const Matrix &rows, const SvmLabels &labels, double relativeCost, Matrix &scores,
             const std::stop_token &stop)
    {
        const Matrix ownRows = rows(training, Eigen::placeholders::all);
        const SvmLabels own = labels.subset(training);
        const LinearCost cost =
            own.areSets() ? LinearCost(ownRows, own.members, relativeCost)
                          : LinearCost(ownRows, own.labels, LinearLoss::SquaredHinge, relativeCost);
        point = minimise(EuclideanManifold(cost.size()), std::cref(cost),
                         point.size() > 0 ? point : Vector::Zero(cost.size()),
                         {.solver = SolverKind::Lbfgs, .iterations = 200, .tolerance = 1e-5},
                         [&](const SolverStep &) { throwIfCancelled(stop); })
                    .point;
        scores(heldOut, Eigen::placeholders::all) =
            linearScores(cost.weightsAt(point), rows(heldOut, Eigen::placeholders::all));
    }
};

/// Every class trains in every fold, so one with a single row is never held out.
std::vector<Fold> foldsOf(const SvmLabels &labels)
{
    std::vector<Fold> folds(foldCount);
    Index turn = 0;
    for (const Indices &members : rowsByClass(labels.labels, std::ranges::max(labels.labels) + 1)) {
        for (const Index row : members) {
            const Index home = members.size() > 1 || labels.areSets() ? turn++ % foldCount : -1;
            for (Index i = 0; i < foldCount; ++i)
                (i == home ? folds[i].heldOut : folds[i].training).push_back(row);
        }
    }
    std::erase_if(folds, [](const Fold &fold) { return fold.heldOut.empty(); });
    return folds;
}

Vector meritsOf(const Matrix &scores, const SvmLabels &labels)
{
    if (labels.areSets())
        return classPrecisions(scores, labels.members);
    const Labels best = bestClasses(scores);
    return Vector::NullaryExpr(scores.rows(),
                               [&](Index row) { return double(best[row] == labels.labels[row]); });
}

} // namespace

SvmLabels SvmLabels::subset(const Indices &rows) const
{
    SvmLabels part{labelsAt(labels, rows)};
    if (areSets())
        part.members = members(rows, Eigen::placeholders::all);
    return part;
}

bool TunedSvm::clearlyBeats(const TunedSvm &other) const
{
    const auto count = double(merits.size());
    if (count < 2)
        return false;
    const Eigen::ArrayXd gains = merits - other.merits;
    const double variance = (gains - gains.mean()).square().sum() / (count - 1);
    return gains.mean() > 2 * std::sqrt(variance / count);
}

TunedSvm tunedSvm(const Matrix &rows, const SvmLabels &labels, const std::stop_token &stop)
{
    std::vector<Fold> folds = foldsOf(labels);
    TunedSvm best{usualCost};
    std::size_t bestPlace = 0;
    Matrix scores =
        Matrix::Zero(rows.rows(), labels.areSets() ? labels.members.cols()
                                                   : std::ranges::max(labels.labels) + 1);
    // Larger costs take ever longer to fit, so the search ends after two that bring nothing.
    for (std::size_t i = 0; !folds.empty() && i < costs.size() && i <= bestPlace + 2; ++i) {
        parallelFor(
            std::ssize(folds),
            [&](Index k) { folds[k].fit(rows, labels, costs.at(i), scores, stop); }, stop);
        if (Vector merits = meritsOf(scores, labels); i == 0 || merits.sum() > best.merits.sum()) {
            best = {costs.at(i), std::move(merits)};
            bestPlace = i;
        }
    }
    return best;
}

Vector classPrecisions(const Matrix &scores, const Matrix &members)
{
    std::vector<double> precisions;
    auto order = std::views::iota(Index(0), scores.rows()) | std::ranges::to<Indices>();
    for (Index label = 0; label < scores.cols(); ++label) {
        const Vector own = scores.col(label);
        std::ranges::sort(order, std::greater(), [&](Index row) { return own[row]; });
        double seen = 0;
        double hits = 0;
        double sum = 0;
        for (const auto tie :
             order | std::views::chunk_by([&](Index a, Index b) { return own[a] == own[b]; })) {
            const double before = hits;
            for (const Index row : tie)
                hits += members(row, label);
            seen += double(tie.size());
            sum += (hits - before) * hits / seen;
        }
        if (hits > 0)
            precisions.push_back(sum / hits);
    }
    return Eigen::Map<const Vector>(precisions.data(), std::ssize(precisions));
}

} // namespace shiftlab
