#pragma once

#include "app/gui/Relinker.h"

namespace shiftlab {

class DataActions;
class DatasetPanel;

/// The part of the Data menu that acts on the session's datasets.
class DatasetActions : public QObject
{
    Q_OBJECT

public:
    DatasetActions(Workbench &workbench, DataActions &data, DatasetPanel &panel, QMenu &menu);

private:
    void addDatasetActions(QMenu &menu);
    void addSplitsAction(QMenu &menu);
    void chooseSplits();
    void exportCurrent();
    DatasetRecord currentRecord() const;
    void removeCurrent();

    Workbench &m_workbench;
    DataActions &m_data;
    DatasetPanel &m_panel;
    Relinker m_relinker;
};

} // namespace shiftlab
