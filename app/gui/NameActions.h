#pragma once

#include <QObject>

class QMenu;

namespace shiftlab {

class DatasetPanel;
class Workbench;

/// The part of the Data menu that renames datasets and classes.
class NameActions : public QObject
{
    Q_OBJECT

public:
    NameActions(Workbench &workbench, DatasetPanel &panel, QMenu &menu);

private:
    void renameDataset();
    void renameClasses();
    /// Work under way would come back under the old names.
    void requireIdle() const;

    Workbench &m_workbench;
    DatasetPanel &m_panel;
};

} // namespace shiftlab
