#include "core/adapt/ils/TargetBalance.h"

#include "core/adapt/auto/ClassShares.h"
#include "core/adapt/auto/Diagnosis.h"
#include "core/linalg/Statistics.h"
#include "core/model/ClassScores.h"

#include <ranges>

namespace shiftlab {

Matrix resampledTo(const RowVector &shares, const Matrix &rows, const Labels &labels, Index count)
{
    Indices chosen;
    for (Index c = 0; const Indices &members : rowsByClass(labels, int(shares.size()))) {
        const Index wanted = std::max<Index>(1, std::lround(shares[c++] * double(count)));
        for (Index i = 0; i < wanted; ++i)
            chosen.push_back(members[i % members.size()]);
    }
    return rows(chosen, Eigen::placeholders::all);
}

TargetBalance estimateBalance(const TrainingView &view, const std::stop_token &stop)
{
    constexpr double leastShare = 1e-3;
    constexpr double clearImbalance = 0.35; // A shift alone skews the predictions nearly so much.
    RunContext unreported(stop, {});
    const auto source = sourceModelOf(*view.source, view.labelled, stop);
    const auto sample = std::views::iota(Index(0), std::min(sampleSize, view.target->size()));
    const auto diagnosis =
        diagnosisOf(*source, view, view.labelled, std::ranges::to<Indices>(sample), unreported);
    Labels labels = bestClasses(diagnosis->probabilities);
    labels.append_range(view.shots.labels);
    return {labelShares(labels, view.classCount).array() + leastShare,
            !diagnosis->keepsBalance
                && imbalance(diagnosis->probabilities, source->shares) > clearImbalance};
}

} // namespace shiftlab
