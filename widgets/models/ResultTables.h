#pragma once

#include "core/run/Registry.h"
#include "core/session/Replay.h"
#include "widgets/models/CellTableModel.h"

namespace shiftlab {

/// "amazon → webcam".
QString taskText(const Task &task);

/// A row for each run, with its id.
CellTable runTable(const KindInfo &kind, const std::vector<SharedRun> &runs);

/// The summary's columns that have something to say.
CellTable summaryTable(const std::vector<SharedRun> &runs);

/// A row for each replayed run; those that did not give the same come first.
CellTable replayTable(std::vector<Replay> replays);

/// Everything about one run, as lines of plain text.
QString runDetails(const RunResult &run);

} // namespace shiftlab
