#pragma once

#include "core/run/Run.h"

namespace shiftlab {

// Which runs a view shows side by side. Here a task is its datasets, whatever labels it was given.

/// The tasks of one kind that have runs, in order of their datasets' names.
std::vector<Task> tasksOf(const std::vector<SharedRun> &runs, const KindInfo &kind);

/// Finished or not.
std::vector<SharedRun> runsOfTask(const std::vector<SharedRun> &runs, const Task &task);

/// What to show until the user chooses: of the runs on the last one's split, the latest of each
/// method, in order of id. There are no more than leave panels large enough to read.
std::vector<SharedRun> usualRunsAmong(const std::vector<SharedRun> &runs);

/// Whether two runs differ in nothing but their datasets.
bool areCounterparts(const RunResult &a, const RunResult &b);

/// The finished run that an adaptation run's gain is measured against: its matched control, or
/// else `baseline`, on the same split. Null if there is neither.
SharedRun controlAmong(const std::vector<SharedRun> &runs, const RunSpec &spec);

} // namespace shiftlab
