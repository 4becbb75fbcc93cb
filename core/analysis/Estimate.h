#pragma once

#include "core/analysis/Proportion.h"
#include "core/kinds/Workspace.h"
#include "core/run/Run.h"

namespace shiftlab {

/// Estimates a finished adaptation run's accuracy on the target rows that it had no labels for.
/// `others` are finished runs on the task, which only save work. The range is meant to hold the
/// truth in about six tasks of seven: docs/verdict.md gives the method and its errors.
Range estimateAccuracy(const RunResult &run, const std::vector<SharedRun> &others,
                       const Workspace &workspace, const std::stop_token &stop = {});

} // namespace shiftlab
