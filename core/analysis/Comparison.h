#pragma once

#include "core/run/Run.h"

namespace shiftlab {

/// The finished runs to show side by side, in order of id; they share a kind, a task and
/// preprocessing.
///
/// Several chosen runs stand for themselves. One stands for its trial: it is joined by the latest
/// runs of other methods on the same split. With none chosen, the latest run is.
std::vector<SharedRun> runsToCompare(const std::vector<SharedRun> &runs,
                                     const std::vector<int> &chosenIds);

} // namespace shiftlab
