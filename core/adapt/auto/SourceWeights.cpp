#include "core/adapt/auto/SourceWeights.h"

#include "core/adapt/auto/JointSpace.h"
#include "core/model/ClassScores.h"

#include <cmath>
#include <ranges>

namespace shiftlab {
namespace {

/// Cohen's kappa: 1 for equal labels, and 0 for labels that agree only by chance.
double kappa(const Labels &a, const Labels &b, int classCount)
{
    const double chance = labelShares(a, classCount).dot(labelShares(b, classCount));
    return chance < 1 ? (agreement(a, b) - chance) / (1 - chance) : 0;
}

} // namespace

RowVector sourceWeights(const SourceModel &pooled, const Labels &parts, const Matrix &target,
                        const std::stop_token &stop)
{
    constexpr double leastBest = 0.1; // Below it, the kappas are mostly noise.

    const Matrix embedded = pooled.embed(target, stop);
    const JointSpace space(pooled.sampleRows, embedded, pooled.classCount, stop);
    const Labels returned =
        labelsAt(bestClasses(pooled.probabilities(embedded, stop)), space.nearestTargetRows(stop));
    const int partCount = std::ranges::max(parts) + 1;
    RowVector kappas(partCount);
    const std::vector<Indices> members =
        rowsByClass(labelsAt(parts, pooled.sample.rows), partCount);
    for (const auto [part, rows] : std::views::enumerate(members)) {
        // A source with too few rows in the sample to judge by keeps its weight.
        kappas[part] = rows.size() < 20
                           ? NAN
                           : kappa(labelsAt(returned, rows), labelsAt(pooled.sample.labels, rows),
                                   pooled.classCount);
    }
    const double best = kappas.maxCoeff<Eigen::PropagateNumbers>();
    if (!(best > leastBest))
        return RowVector::Ones(partCount);
    return kappas.array().isNaN().select(1, (kappas.array() / best).max(0).square());
}

LabelledRows thinned(const LabelledRows &labelled, const Labels &parts, const RowVector &weights)
{
    LabelledRows kept;
    std::map<std::pair<int, int>, double> owed;
    for (const auto [row, label] : std::views::zip(labelled.rows, labelled.labels)) {
        double &credit = owed.try_emplace({parts[row], label}, 1).first->second;
        if (credit >= 1) {
            kept.rows.push_back(row);
            kept.labels.push_back(label);
            credit -= 1;
        }
        credit += weights[parts[row]];
    }
    return kept;
}

} // namespace shiftlab
