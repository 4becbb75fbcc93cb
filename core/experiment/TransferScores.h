#pragma once

#include "core/data/Dataset.h"
#include "core/experiment/Run.h"

namespace shiftlab {

/// The training or the test part of a new task.
struct TransferPart
{
    const Dataset &dataset;
    std::vector<Matrix> features; ///< From each level's network, then from the second seed.
};

/// Fits SVMs to each level's features, to their fusion and to the two seeds', and fills in the
/// result's scores, predictions and model. The test labels only score.
void scoreTransfer(const TransferPart &train, const TransferPart &test, double progressFrom,
                   RunContext &context, RunResult &result);

} // namespace shiftlab
