#pragma once

#include "core/analysis/Verdict.h"

namespace shiftlab {

/// Fills in what a verdict says of the data: the shift, the class balance as this run sees it, and
/// the unfamiliar samples.
void addFindings(const RunResult &run, const std::vector<SharedRun> &others,
                 const Workspace &workspace, const std::stop_token &stop, Verdict &verdict);

} // namespace shiftlab
