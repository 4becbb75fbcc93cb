#pragma once

#include "core/run/Run.h"

#include <QTextEdit>

namespace shiftlab {

/// What runs have noted, in full, or everything about one run.
class RunNotes : public QTextEdit
{
public:
    RunNotes();

    void display(const std::vector<SharedRun> &runs);

private:
    void addEntry(const QString &heading, const QString &text);
};

} // namespace shiftlab
