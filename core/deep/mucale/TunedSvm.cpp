#include "core/deep/mucale/TunedSvm.h"

#include "core/base/Threads.h"
#include "core/geometry/Manifolds.h"
#include "core/geometry/Solver.h"
#include "core/linalg/Statistics.h"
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
    double correct = 0;

    void fit(const Matrix &rows, const Labels &labels, double relativeCost,
             const std::stop_token &stop)
    {
        Labels own;
        for (const Index row : training)
            own.push_back(labels[row]);
        const LinearCost cost(rows(training, Eigen::placeholders::all), own,
                              LinearLoss::SquaredHinge, relativeCost);
        point = minimise(EuclideanManifold(cost.size()), std::cref(cost),
                         point.size() > 0 ? point : Vector::Zero(cost.size()),
                         {.solver = SolverKind::Lbfgs, .iterations = 200, .tolerance = 1e-5},
                         [&](const SolverStep &) { throwIfCancelled(stop); })
                    .point;
        const Matrix scores =
            linearScores(cost.weightsAt(point), rows(heldOut, Eigen::placeholders::all));
        correct = 0;
        for (Index i = 0; i < scores.rows(); ++i) {
            Index best = 0;
            scores.row(i).maxCoeff(&best);
            correct += best == labels[heldOut[i]] ? 1 : 0;
        }
    }
};

/// Every class trains in every fold, so one with a single row is never held out.
std::vector<Fold> foldsOf(const Labels &labels)
{
    std::vector<Fold> folds(foldCount);
    Index turn = 0;
    for (const Indices &members : rowsByClass(labels, std::ranges::max(labels) + 1)) {
        for (const Index row : members) {
            const Index home = members.size() > 1 ? turn++ % foldCount : -1;
            for (Index i = 0; i < foldCount; ++i)
                (i == home ? folds[i].heldOut : folds[i].training).push_back(row);
        }
    }
    std::erase_if(folds, [](const Fold &fold) { return fold.heldOut.empty(); });
    return folds;
}

} // namespace

double crossValidatedCost(const Matrix &rows, const Labels &labels, const std::stop_token &stop)
{
    std::vector<Fold> folds = foldsOf(labels);
    if (folds.empty())
        return usualCost;
    std::size_t best = 0;
    double mostCorrect = -1;
    // Larger costs take ever longer to fit, so the search ends after two that bring nothing.
    for (std::size_t i = 0; i < costs.size() && i <= best + 2; ++i) {
        parallelFor(
            std::ssize(folds), [&](Index k) { folds[k].fit(rows, labels, costs.at(i), stop); },
            stop);
        double correct = 0;
        for (const Fold &fold : folds)
            correct += fold.correct;
        if (correct > mostCorrect)
            std::tie(best, mostCorrect) = std::pair(i, correct);
    }
    return costs.at(best);
}

} // namespace shiftlab
