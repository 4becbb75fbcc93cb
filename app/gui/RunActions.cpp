#include "app/gui/RunActions.h"

#include "core/experiment/Execute.h"
#include "core/experiment/Predictions.h"
#include "core/experiment/Retrieval.h"
#include "widgets/panels/ResultsPanel.h"
#include "widgets/style/PlainText.h"

#include <QMenu>

#include <set>

namespace shiftlab {

RunActions::RunActions(Workbench &workbench, ResultsPanel &results, QMenu &menu)
    : m_workbench(workbench), m_results(results)
{
    RunQueue &queue = workbench.queue;
    addMenuAction(menu,
                  {"run", tr("&Run"), Qt::CTRL | Qt::Key_R, "run", tr("Run the ticked methods.")},
                  this, [this] { runPlan(); });
    QAction *stop = addMenuAction(menu,
                                  {"stop", tr("&Stop"), Qt::CTRL | Qt::Key_Period, "stop",
                                   tr("Cancel every run that has not finished.")},
                                  this, [&queue] { queue.cancelAll(); });
    stop->setEnabled(false);
    connect(&queue, &RunQueue::changed, stop, [&queue, stop] { stop->setEnabled(queue.isBusy()); });
    connect(&queue, &RunQueue::finished, this, &RunActions::onFinished);
    connect(&workbench.document, &Document::replaced, this, [this] { m_tally.clear(); });
    menu.addSeparator();
    addResultActions(menu);
}

void RunActions::addResultActions(QMenu &menu)
{
    const auto exportPredictions = [this] {
        const SharedRun run = singleChosenRun();
        exportFile("predictions", predictionsCsv(run->predictions.labels, run->classNames));
    };
    QAction *resume = addMenuAction(menu,
                                    {"continue",
                                     tr("&Continue cancelled runs"),
                                     {},
                                     {},
                                     tr("Networks go on from where they stopped.")},
                                    this, [this] { continueChosen(); });
    QAction *reuse = addMenuAction(menu, {"reuse", tr("&Use this run's settings")}, this,
                                   [this] { useChosenSettings(); });
    QAction *remove =
        addMenuAction(menu, {"delete", tr("&Delete selected runs…"), QKeySequence::Delete}, this,
                      [this] { deleteChosen(); });
    remove->setShortcutContext(Qt::WidgetWithChildrenShortcut);
    menu.addSeparator();
    QAction *predictions =
        addMenuAction(menu, {"export-predictions", tr("Export this run's &predictions…")}, this,
                      exportPredictions);
    QAction *network =
        addMenuAction(menu, {"export-network", tr("Export this run's net&work…")}, this, [this] {
            m_workbench.attempt([this] {
                exportFile("network", networkOf(*singleChosenRun()), "Safetensors (*.safetensors)");
            });
        });
    QAction *runs = addMenuAction(menu, {"export-runs", tr("Export all ru&ns…")}, this,
                                  [this] { exportFile("runs", m_results.runsCsv()); });
    m_results.addActions({resume, reuse, remove, predictions, network, runs});

    const Document &document = m_workbench.document;
    const auto enable = [=, this, &document] {
        const SharedRun single = singleChosenRun();
        resume->setEnabled(!chosenCancelledRuns().empty());
        network->setEnabled(single && !single->log.checkpoint.empty());
        reuse->setEnabled(single != nullptr);
        remove->setEnabled(!document.chosenRuns().empty());
        predictions->setEnabled(single && !single->predictions.labels.empty());

        runs->setEnabled(!document.session().runs.empty());
    };
    connect(&document, &Document::runsChanged, this, enable);
    connect(&document, &Document::chosenRunsChanged, this, enable);
    enable();
}

void RunActions::runPlan()
{
    m_workbench.attempt([this] {
        const Document &document = m_workbench.document;
        if (document.session().datasets.size() < 2)
            throw InputError("Import two datasets first, and give each its role.");
        const auto workspace = document.workspace();
        std::vector<RunSpec> specs = plannedRuns(document.plan(), *workspace);
        lendAdaptationRun(specs.front(), document.session().runs, *workspace);
        // A run is decided by its spec, so one that is finished or queued is not repeated.
        std::set<RunSpec> known;
        for (const SharedRun &run : document.session().runs) {
            if (run->status == RunStatus::Done)
                known.insert(run->spec);
        }
        for (const QueuedRun &run : m_workbench.queue.runs())
            known.insert(run.spec);
        std::erase_if(specs, [&](const RunSpec &spec) { return known.contains(spec); });
        if (specs.empty())
            throw InputError("These runs are in the results already. Change a setting or the seed, "
                             "or delete them to run them again.");

        m_followNextRun = true;
        m_workbench.queue.submit(specs, workspace, document.firstFreeRunId());
        Q_EMIT m_workbench.news(tr("Running…"));
        Q_EMIT started();
    });
}

void RunActions::onFinished(const SharedRun &run)
{
    ++m_tally[run->status];
    if (run->status == RunStatus::Done && std::exchange(m_followNextRun, false))
        m_workbench.document.chooseRuns({run->id});
    if (run->status == RunStatus::Failed)
        Q_EMIT m_workbench.problem(qs(fmt::format("Run {}, {}, failed: {}", run->id,
                                                  describe(run->spec.method), run->message)));
    if (m_workbench.queue.isBusy())
        return;
    Strings counts;
    for (const auto &[status, count] : std::exchange(m_tally, {}))
        counts.push_back(counted(count, "run") + ' ' + nameOf(status));
    Q_EMIT m_workbench.news(qs(joined(counts)));
}

SharedRun RunActions::singleChosenRun() const
{
    const std::vector<int> ids = m_workbench.document.chosenRuns();
    return ids.size() == 1 ? m_workbench.document.session().findRun(ids.front()) : nullptr;
}

std::vector<SharedRun> RunActions::chosenCancelledRuns() const
{
    std::vector<SharedRun> runs = m_workbench.document.session().runs;
    const std::vector<int> ids = m_workbench.document.chosenRuns();
    std::erase_if(runs, [&](const SharedRun &run) {
        return run->status != RunStatus::Cancelled || !std::ranges::contains(ids, run->id);
    });
    return runs;
}

void RunActions::continueChosen()
{
    m_workbench.attempt([this] {
        const auto workspace = m_workbench.document.workspace();
        const std::vector<SharedRun> runs = chosenCancelledRuns();
        for (const SharedRun &run : runs) {
            checkRun(run->spec, *workspace);
            lendAdaptationRun(run->spec, m_workbench.document.session().runs, *workspace);
        }
        m_workbench.queue.resume(runs, workspace);
    });
}

void RunActions::useChosenSettings()
{
    const RunSpec spec = singleChosenRun()->spec;
    m_workbench.document.setPlan({{spec.task},
                                  {spec.method},
                                  spec.conditions,
                                  spec.trial + 1,
                                  spec.seed,
                                  kindOfMethod(spec.method.id).id});
}

void RunActions::deleteChosen()
{
    Document &document = m_workbench.document;
    const std::vector<int> ids = document.chosenRuns();
    if (!m_workbench.confirm(tr("Delete %1?").arg(qs(counted(std::ssize(ids), "run"))),
                             tr("Delete")))
        return;
    document.removeRuns(ids);
    document.chooseRuns({});
}

void RunActions::exportFile(const QString &name, const std::string &bytes, const QString &filter)
{
    const Path file = m_workbench.askSavePath(tr("Export %1").arg(name), name, {filter});
    if (!file.empty() && m_workbench.attempt([&] { writeFileAtomically(file, {bytes}); }))
        Q_EMIT m_workbench.news(tr("Wrote %1").arg(qs(file)));
}

} // namespace shiftlab
