#pragma once

#include "core/analysis/Verdict.h"

#include <QObject>

class QMenu;

namespace shiftlab {

class RunActions;
class ViewTabs;
class Workbench;

/// The loop of verdict, labels and refit: its menu entries, and the steps that its two tabs ask
/// for.
class LabelActions : public QObject
{
    Q_OBJECT

public:
    LabelActions(Workbench &workbench, ViewTabs &tabs, RunActions &runs, QMenu &menu);

private:
    void take(NextStep step, const SharedRun &run);
    void refit(const Task &task);
    /// The target under review, or else the one being set up. Null if it is not loaded.
    SharedDataset target() const;
    void importLabels();
    void exportLabels();
    void adopt(const std::string &dataset, const Labelling &more);

    Workbench &m_workbench;
    ViewTabs &m_tabs;
    RunActions &m_runs;
};

} // namespace shiftlab
