#pragma once

#include "core/deep/DomainLoss.h"
#include "core/deep/Inputs.h"
#include "core/deep/SelfTrainingLoss.h"

#include <optional>

namespace shiftlab {

/// SGD with momentum, whose rate halves after each fifth of the steps.
struct Schedule
{
    int steps = 300;
    double rate = 0.01;      ///< The head's.
    double trunkShare = 0.1; ///< The trunk's rate, as a share of that.
    double decay = 5e-4;
    double dropout = 0.5;

    /// In place of halving, the rate rises over the first quarter of the steps and falls to 0.
    bool oneCycle = false;
};

/// Rows that each step draws from, in shuffled epochs. A batch may span two epochs, so it is
/// always full. The rows must be in no meaningful order: a short run takes only the first.
struct Stream
{
    const Inputs *inputs = nullptr;
    Indices rows;
    Labels labels; ///< One for each row, or none.
    Index perStep = 0;
};

struct TrainingJob
{
    std::vector<Stream> labelled; ///< The first is the source.
    std::optional<Stream>
        target; ///< Unlabelled; it is compared with the source by `domainWeights`.
    DomainWeights domainWeights;
    SelfTrainingWeights selfTraining;
    Schedule schedule;
    Index hiddenWidth = 0; ///< Of the network's last hidden layer.
    std::uint64_t seed = 0;

    // The part of the run's progress that this is.
    double progressFrom = 0;
    double progressTo = 1;
};

/// Trains for the schedule's steps; the last one is the result. Each step's random choices depend
/// only on the seed and its number, so a run that is continued equals one that never stopped.
///
/// It leaves its last finite state in the context's log as a checkpoint, also when it throws
/// because it is cancelled or diverges. To continue, make the network from that checkpoint and pass
/// its arrays as `resumed`. A job that cannot fit in memory is refused before it starts.
void train(Network &network, TrainingJob job, const Weights &resumed, RunContext &context);

} // namespace shiftlab
