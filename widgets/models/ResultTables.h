#pragma once

#include "core/run/Registry.h"
#include "core/session/Replay.h"
#include "widgets/models/CellTableModel.h"

namespace shiftlab {

/// "amazon → webcam".
QString taskText(const Task &task);

/// A row for each run, with its id.
CellTable runTable(const KindInfo &kind, const std::vector<SharedRun> &runs);

/// The runs of one kind of experiment, summed up in two ways.
struct Summaries
{
    QString heading;
    CellTable byTask;
    QString note;    ///< How to read that table.
    CellTable gains; ///< Means, spreads, and gains with their intervals.
};

Summaries summariesOf(const std::vector<SharedRun> &runs);

/// A row for each replayed run; those that did not give the same come first.
CellTable replayTable(std::vector<Replay> replays);

} // namespace shiftlab
