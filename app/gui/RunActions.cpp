#include "app/gui/RunActions.h"

#include "core/analysis/Verdict.h"
#include "core/data/Origin.h"
#include "core/model/Predictions.h"
#include "core/run/EarlierRuns.h"
#include "core/run/Registry.h"
#include "core/session/NewRows.h"
#include "core/session/PendingRuns.h"
#include "core/session/Refit.h"
#include "core/session/RunExport.h"
#include "widgets/forms/FileDialogs.h"
#include "widgets/panels/AddRunDialog.h"
#include "widgets/panels/ReplayDialog.h"
#include "widgets/panels/ResultsPanel.h"
#include "widgets/panels/RunExportDialog.h"
#include "widgets/style/PlainText.h"

#include <QMenu>

#include <set>

namespace shiftlab {

namespace {

auto predictionsOf(const SharedRun &run, const Session &session)
{
    return [run, session](const Path &) {
        return session.predictionsCsv(*run, Probabilities::OfEveryClass);
    };
}

} // namespace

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
    connect(&workbench.document, &Document::replaced, this, [this] {
        m_tally.clear();
        m_replaying.abandon();
    });
    connect(&m_replaying, &Job::failed, &workbench, &Workbench::problem);
    addMenuAction(menu,
                  {"add-run",
                   tr("Add a run fro&m predictions…"),
                   {},
                   {},
                   tr("Compare a method of your own with these.")},
                  this, [this] { addOutsideRun(); });

    menu.addSeparator();
    addResultActions(menu);
    menu.addSeparator();
    addExportActions(menu);
}

void RunActions::addResultActions(QMenu &menu)
{
    const Document &document = m_workbench.document;
    QAction *resume = addMenuAction(menu,
                                    {"continue",
                                     tr("&Continue cancelled runs"),
                                     {},
                                     {},
                                     tr("Networks go on from where they stopped.")},
                                    this, [this] { continueChosen(); });
    QAction *reuse = addMenuAction(menu, {"reuse", tr("&Use this run's settings")}, this,
                                   [this] { useChosenSettings(); });
    const QString replayTip = tr("Execute them again, and compare the predictions.");
    QAction *replayChosen =
        addMenuAction(menu, {"replay-chosen", tr("Rep&lay selected runs"), {}, {}, replayTip}, this,
                      [this] { replay(chosenRuns(RunStatus::Done)); });
    QAction *replayAll =
        addMenuAction(menu, {"replay", tr("Replay &all runs"), {}, {}, replayTip}, this,
                      [this, &document] { replay(document.session().runs); });
    m_results.addActions({resume, reuse, replayChosen});
    m_workbench.followRuns(this, [=, this, &document] {
        resume->setEnabled(!chosenRuns(RunStatus::Cancelled).empty());
        const SharedRun single = m_workbench.singleChosenRun();
        reuse->setEnabled(single && findMethod(single->spec.method.id));
        replayChosen->setEnabled(!chosenRuns(RunStatus::Done).empty());
        replayAll->setEnabled(!document.session().runs.empty());
    });
}

void RunActions::addExportActions(QMenu &menu)
{
    const QString csv = tr("CSV tables (*.csv)");
    QAction *model = addMenuAction(
        menu,
        {"export-run",
         tr("E&xport this run's model or features…"),
         {},
         {},
         tr("One ONNX file for your own service, or both domains as the run sees them.")},
        this, [this] { askToExport(m_workbench.singleChosenRun()); });
    QAction *predictions =
        addMenuAction(menu, {"export-predictions", tr("Export this run's &predictions…")}, this,
                      [this] { exportPredictions(m_workbench.singleChosenRun()); });
    QAction *classify =
        addMenuAction(menu,
                      {"classify",
                       tr("Classif&y another file with this run…"),
                       {},
                       {},
                       tr("Write this run's predictions for new rows of the target's kind.")},
                      this, [this] { classifyNewFile(); });
    QAction *network =
        addMenuAction(menu, {"export-network", tr("Export this run's net&work…")}, this, [this] {
            m_workbench.exportFile("network", {"Safetensors (*.safetensors)"},
                                   [run = m_workbench.singleChosenRun()](const Path &) {
                                       return networkFileOf(*run);
                                   });
        });
    QAction *runs =
        addMenuAction(menu, {"export-runs", tr("Export all ru&ns…")}, this, [this, csv] {
            m_workbench.exportFile("runs", {csv},
                                   [text = m_results.runsCsv()](const Path &) { return text; });
        });
    m_results.addActions({model, predictions, classify, network, runs});
    m_workbench.followRuns(this, [=, this] {
        const SharedRun single = m_workbench.singleChosenRun();
        predictions->setEnabled(single && single->classified());
        model->setEnabled(predictions->isEnabled());
        classify->setEnabled(single && single->model());
        network->setEnabled(single && !single->network().empty());
        runs->setEnabled(!m_workbench.document.session().runs.empty());
    });
}

void RunActions::exportPredictions(const SharedRun &run)
{
    m_workbench.exportFile("predictions", {tr("CSV tables (*.csv)")},
                           predictionsOf(run, m_workbench.document.session()));
}

void RunActions::askToExport(const SharedRun &run)
{
    const Session &session = m_workbench.document.session();
    auto *dialog = new RunExportDialog(run, session, &m_workbench.window);
    connect(dialog, &RunExportDialog::predictionsFileChosen, this,
            [this, run, session](const Path &file) {
                m_workbench.writeInBackground(file, predictionsOf(run, session));
            });
    connect(dialog, &RunExportDialog::runFileChosen, this,
            [this, run, session, loaded = m_workbench.document.loadedDatasets()](const Path &file) {
                m_workbench.queueExport(file, [=](JobContext &context) {
                    exportRun(run, session, loaded, file, context);
                });
            });
    present(dialog);
}

void RunActions::addOutsideRun()
{
    auto *dialog = new AddRunDialog(m_workbench.document, &m_workbench.window);
    connect(dialog, &AddRunDialog::runRead, this, [this](RunResult run) {
        run.id = m_workbench.queue.reserveId(m_workbench.document.firstFreeRunId());
        Q_EMIT m_workbench.news(
            tr("Added %1 as run %2").arg(qs(run.name), QString::number(run.id)));
        m_workbench.history.insert(std::make_shared<const RunResult>(std::move(run)));
    });
    present(dialog);
}

void RunActions::classifyNewFile()
{
    const SharedRun run = m_workbench.singleChosenRun();
    const SharedDataset target = m_workbench.document.dataset(run->spec.task.target());
    const QString title = tr("Classify with run %1").arg(run->id);
    const bool readsPictures =
        target ? is_directory(target->origin.path) : !run->model()->backbone.name.empty();
    const Path input = readsPictures ? askDataFolder(m_workbench.window, title)
                                     : askOpenPath(m_workbench.window, FileKind::Data, title);
    if (input.empty())
        return;
    const Path output = askSavePath(m_workbench.window, tr("Export the predictions"),
                                    qs(input.stem()) + "-predictions", {tr("CSV tables (*.csv)")});
    if (output.empty())
        return;
    m_workbench.queueExport(output, [=, session =
                                            m_workbench.document.session()](JobContext &context) {
        requireSeparateOutput(output, {input});
        const auto [dataset, predictions] = predictNewRows({input}, session, *run, context);
        writeFileAtomically(output,
                            {predictionsCsv(predictions, run->model()->classNames,
                                            RowIds::of(*dataset), Probabilities::OfEveryClass)});
    });
}

void RunActions::runPlan()
{
    m_workbench.attempt([this] {
        const Document &document = m_workbench.document;
        if (document.session().datasets.size() < 2)
            throw InputError("Import two datasets first, and give each its role.");
        submit(plannedRuns(withLabels(document.plan(), document.session()), *document.workspace()));
    });
}

void RunActions::submit(std::vector<RunSpec> specs)
{
    // A run is decided by its spec, so one that is finished or queued is not repeated.
    const Document &document = m_workbench.document;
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

    const auto workspace = document.workspace();
    lendEarlierRun(specs.front(), document.session().runs, *workspace);
    m_followNextRun = true;
    m_workbench.queue.submit(specs, workspace, document.firstFreeRunId());
    Q_EMIT m_workbench.news(tr("Running…"));
    Q_EMIT started();
}

void RunActions::onFinished(const SharedRun &run)
{
    ++m_tally[run->status];
    if (run->status == RunStatus::Done && std::exchange(m_followNextRun, false))
        m_workbench.document.chooseRuns({run->id});
    if (run->status == RunStatus::Failed)
        Q_EMIT m_workbench.problem(
            qs(fmt::format("Run {}, {}, failed: {}", run->id, describe(*run), run->message)));
    if (m_workbench.queue.isBusy())
        return;
    Strings counts;
    for (const auto &[status, count] : std::exchange(m_tally, {}))
        counts.push_back(counted(count, "run") + ' ' + nameOf(status));
    Q_EMIT m_workbench.news(qs(joined(counts)));
}

std::vector<SharedRun> RunActions::chosenRuns(RunStatus status) const
{
    std::vector<SharedRun> runs;
    for (const int id : m_workbench.document.chosenRuns()) {
        if (SharedRun run = m_workbench.document.session().findRun(id);
            run && run->status == status)
            runs.push_back(std::move(run));
    }
    return runs;
}

void RunActions::continueChosen()
{
    m_workbench.attempt([this] {
        const auto workspace = m_workbench.document.workspace();
        const std::vector<SharedRun> runs = chosenRuns(RunStatus::Cancelled);
        prepareRuns(runs, m_workbench.document.session(), *workspace);
        m_workbench.queue.resume(runs, workspace);
    });
}

void RunActions::useChosenSettings()
{
    RunSpec spec = m_workbench.singleChosenRun()->spec;
    spec.conditions.asInVersion02 = false;
    spec.task = withoutLabels(spec.task); // The session's labels join it when it is run.
    m_workbench.document.setPlan(
        {{spec.task}, {spec.method}, spec.conditions, spec.trial + 1, spec.seed});
}

void RunActions::replay(const std::vector<SharedRun> &runs)
{
    Q_EMIT m_workbench.problem({});
    const Document &document = m_workbench.document;
    m_replaying.start(
        [runs, session = document.session(), workspace = document.workspace()](
            JobContext &context) { return replayRuns(runs, session, *workspace, context); },
        [this](const std::vector<Replay> &replays) {
            present(new ReplayDialog(replays, &m_workbench.window));
        });
}

} // namespace shiftlab
