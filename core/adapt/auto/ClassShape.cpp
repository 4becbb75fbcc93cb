#include "core/adapt/auto/ClassShape.h"

#include "core/adapt/auto/SelfTraining.h"

namespace shiftlab {

ClassShape classShapeOf(const SourceModel &source, const JointSpace &space,
                        const std::stop_token &stop)
{
    constexpr double leastCoherence = 0.6;
    constexpr double timesChance = 3; // Among many classes, even a modest purity means clusters.
    constexpr double allowedLoss = 0.08;

    const Labels &labels = source.sample.labels;
    const Neighbourhoods graph(neighbourDirections(space.source), source.classCount, stop);
    const double purity = graph.purity(labels);
    if (graph.coherence(labels) < leastCoherence
        && purity < timesChance * source.shares.squaredNorm())
        return ClassShape::Overlapping;
    const double linear = discriminantAccuracy(space, labels, source.classCount);
    return linear < purity - allowedLoss ? ClassShape::Curved : ClassShape::Compact;
}

} // namespace shiftlab
