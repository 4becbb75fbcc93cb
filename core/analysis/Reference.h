#pragma once

#include "core/kinds/Workspace.h"
#include "core/run/Run.h"

namespace shiftlab {

// `auto` has calibrated probabilities and an unfamiliarity, so other methods' runs are judged by
// it.

/// What `auto` says under the conditions of a finished adaptation run. It is taken from that run or
/// one of `others` where they have it, and is otherwise fitted now.
std::shared_ptr<const Classified> referenceFor(const RunResult &run,
                                               const std::vector<SharedRun> &others,
                                               const Workspace &workspace,
                                               const std::stop_token &stop = {});

/// For each target row: the run's own unfamiliarity, or else the reference's, or else 0.
std::vector<float> unfamiliarityFor(const RunResult &run, const std::vector<SharedRun> &others,
                                    const Workspace &workspace, const std::stop_token &stop = {});

/// Spells out all that a method sees, for memos.
std::string keyOf(const TrainingView &view);

} // namespace shiftlab
