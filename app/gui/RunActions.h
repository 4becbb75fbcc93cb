#pragma once

#include "app/gui/Workbench.h"

namespace shiftlab {

class ResultsPanel;

/// The Experiment menu: starts, stops, replays and exports runs.
class RunActions : public QObject
{
    Q_OBJECT

public:
    RunActions(Workbench &workbench, ResultsPanel &results, QMenu &menu);

    /// Queues the document's plan, or says why it cannot.
    void runPlan();

    /// Queues those of the runs that are neither finished nor queued, or throws an InputError.
    void submit(std::vector<RunSpec> specs);
    void exportPredictions(const SharedRun &run);

    /// Offers the model, the adapted features and the predictions.
    void askToExport(const SharedRun &run);
    Job &replaying() { return m_replaying; }

Q_SIGNALS:
    void started();

private:
    void addResultActions(QMenu &menu);
    void addExportActions(QMenu &menu);
    void onFinished(const SharedRun &run);
    std::vector<SharedRun> chosenRuns(RunStatus status) const;

    void addOutsideRun();
    void classifyNewFile();
    void continueChosen();
    void useChosenSettings();
    void replay(const std::vector<SharedRun> &runs);

    Workbench &m_workbench;
    ResultsPanel &m_results;
    Job m_replaying;
    std::map<RunStatus, int> m_tally; ///< Since the queue was last empty.
    bool m_followNextRun = false;
};

} // namespace shiftlab
