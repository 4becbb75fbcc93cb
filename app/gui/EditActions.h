#pragma once

#include "app/gui/Workbench.h"

namespace shiftlab {

/// The Edit menu: renames, duplicates and deletes the chosen runs, with undo.
class EditActions : public QObject
{
    Q_OBJECT

public:
    /// `results` gets the actions for its context menu.
    EditActions(Workbench &workbench, QWidget &results, QMenu &menu);

private:
    void renameChosen();
    void duplicateChosen();
    void deleteChosen();

    Workbench &m_workbench;
};

} // namespace shiftlab
