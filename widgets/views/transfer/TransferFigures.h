#pragma once

#include "core/run/Run.h"
#include "widgets/views/common/FigureView.h"

namespace shiftlab {

/// Each variant's accuracy over the runs that differ from this one only in their seeds, and its
/// errors in this one.
Content scoresContent(const RunResult &run, std::vector<SharedRun> all, const QString &caption);

Content matchesContent(const RunResult &run, const QString &caption);
Content filtersContent(const RunResult &run, const QString &caption);

/// A sample of the source: its picture, which may be null, and what to call it.
struct Exemplar
{
    QImage picture;
    QString className;
    QString name;
};

Content peculiarContent(const RunResult &run, const std::function<Exemplar(Index row)> &exemplarOf,
                        const QString &caption);

} // namespace shiftlab
