#pragma once

#include "core/run/Run.h"

namespace shiftlab::cli {

/// The runs and their summary on standard output; their notes and failures on standard error.
void printRuns(const std::vector<SharedRun> &runs, bool json);

} // namespace shiftlab::cli
