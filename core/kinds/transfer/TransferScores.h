#pragma once

#include "core/kinds/transfer/Transfer.h"

namespace shiftlab {

/// The training or the test set of a new task.
struct TransferPart
{
    const Dataset &dataset;
    std::vector<Matrix> levels; ///< Each level's features.
    Matrix secondSeed;          ///< Those of the second specific network.
};

/// Fits SVMs to each level's features, to their fusion and to the two seeds', and fills in the
/// outcome's representations and its classifier. The test labels only score. `hierarchy` is a
/// table that may group the new task's classes too.
void scoreTransfer(const TransferPart &train, const TransferPart &test,
                   const std::string &hierarchy, double progressFrom, RunContext &context,
                   Transferred &outcome);

} // namespace shiftlab
