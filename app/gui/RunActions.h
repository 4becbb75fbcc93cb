#pragma once

#include "app/gui/Workbench.h"

namespace shiftlab {

class ResultsPanel;

/// The Experiment menu: starts, stops, repeats, exports and deletes runs.
class RunActions : public QObject
{
    Q_OBJECT

public:
    RunActions(Workbench &workbench, ResultsPanel &results, QMenu &menu);

    /// Queues the document's plan, or says why it cannot.
    void runPlan();

Q_SIGNALS:
    void started();

private:
    void addResultActions(QMenu &menu);
    void onFinished(const SharedRun &run);
    SharedRun singleChosenRun() const;
    void useChosenSettings();
    void deleteChosen();
    void exportCsv(const QString &name, const std::string &text);

    Workbench &m_workbench;
    ResultsPanel &m_results;
    std::map<RunStatus, int> m_tally; ///< Since the queue was last empty.
    bool m_followNextRun = false;
};

} // namespace shiftlab
