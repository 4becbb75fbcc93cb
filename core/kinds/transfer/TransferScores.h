#pragma once

#include "core/kinds/transfer/NewTask.h"
#include "core/kinds/transfer/Transfer.h"

namespace shiftlab {

/// The features of the training or the test set of a new task.
struct TransferPart
{
    std::vector<Matrix> levels;
    std::vector<Matrix> seeds; ///< Of the specific network, from each seed.
    Matrix untouched;          ///< Empty if the networks were trained from scratch.
};

/// Fits SVMs to each level's features, to their fusion and to the seeds', and fills in the
/// outcome's representations and its classifier.  `hierarchy` is a
/// table that may group the new task's classes too.
void scoreTransfer(const NewTask &task, const TransferPart &train, const TransferPart &test,
                   const std::string &hierarchy, double progressFrom, RunContext &context,
                   Transferred &outcome);

} // namespace shiftlab
