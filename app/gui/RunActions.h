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
    std::vector<SharedRun> chosenCancelledRuns() const;
    void continueChosen();
    void useChosenSettings();
    void deleteChosen();
    void exportFile(const QString &name, const std::string &bytes,
                    const QString &filter = "CSV tables (*.csv)");

    Workbench &m_workbench;
    ResultsPanel &m_results;
    std::map<RunStatus, int> m_tally; ///< Since the queue was last empty.
    bool m_followNextRun = false;
};

} // namespace shiftlab
