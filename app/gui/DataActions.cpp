#include "app/gui/DataActions.h"

#include "core/data/Example.h"
#include "core/data/Export.h"
#include "core/data/Origin.h"
#include "core/data/SplitFile.h"
#include "core/experiment/Split.h"
#include "core/session/Import.h"
#include "widgets/panels/DatasetPanel.h"
#include "widgets/panels/import/CatalogueDialog.h"
#include "widgets/panels/import/DataCheckDialog.h"
#include "widgets/panels/import/ImportDialog.h"
#include "widgets/style/PlainText.h"

#include <QFileDialog>
#include <QMenu>

#include <ranges>

namespace shiftlab {
namespace {

void present(QDialog *dialog)
{
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->open();
}

} // namespace

DataActions::DataActions(Workbench &workbench, DatasetPanel &panel, QMenu &menu)
    : m_workbench(workbench), m_panel(panel)
{
    addImportActions(menu);
    menu.addSeparator();
    addDatasetActions(menu);
    menu.addSeparator();
    addSplitsAction(menu);

    connect(&m_job, &Job::failed, &workbench, &Workbench::problem);
    connect(&m_job, &Job::runningChanged, this, &DataActions::startNext, Qt::QueuedConnection);
    connect(&workbench.document, &Document::replaced, this, [this] {
        m_waiting.clear();
        m_job.abandon();
        reload(m_workbench.document.session().datasets);
    });
}

void DataActions::addImportActions(QMenu &menu)
{
    addMenuAction(menu,
                  {"import", tr("&Import data…"), Qt::CTRL | Qt::Key_I, "import",
                   tr("Choose a source and a target, or drop them on this window.")},
                  this, [this] { askToImport(false); });
    addMenuAction(menu,
                  {"import-folder", tr("Import an image &folder…"),
                   Qt::CTRL | Qt::SHIFT | Qt::Key_I, "open",
                   tr("A folder for each class, or images with no labels.")},
                  this, [this] { askToImport(true); });
    addMenuAction(menu,
                  {"benchmarks", tr("Get a &benchmark…"), Qt::CTRL | Qt::Key_B, "benchmarks",
                   tr("Download Office+Caltech10, Office-31 or another public dataset.")},
                  this, [this] { openCatalogue(); });
    QAction *check =
        addMenuAction(menu, {"check", tr("&Check the data…"), Qt::CTRL | Qt::Key_K}, this, [this] {
            present(
                new DataCheckDialog(m_workbench.document.loadedDatasets(), &m_workbench.window));
        });
    check->setEnabled(false);
    connect(&m_workbench.document, &Document::datasetsChanged, check,
            [this, check] { check->setEnabled(!m_workbench.document.loadedDatasets().empty()); });
}

void DataActions::addDatasetActions(QMenu &menu)
{
    const QList<QAction *> onCurrent{
        addMenuAction(menu, {"source", tr("Use as &source")}, this,
                      [this] { m_panel.assign(&Task::source, m_panel.currentName()); }),
        addMenuAction(menu, {"target", tr("Use as &target")}, this,
                      [this] { m_panel.assign(&Task::target, m_panel.currentName()); }),
        addMenuAction(menu, {"swap", tr("S&wap source and target"), Qt::CTRL | Qt::Key_T, "swap"},
                      this, [this] { m_panel.swapRoles(); }),
        addMenuAction(menu, {"reread", tr("Read &differently…")}, this,
                      [this] { preview({currentRecord().origin}, m_panel.currentName()); }),
        addMenuAction(menu, {"export-features", tr("&Export features…")}, this,
                      [this] { exportCurrent(); }),
        addMenuAction(menu, {"locate", tr("&Locate…")}, this, [this] { locateCurrent(); }),
        addMenuAction(menu, {"remove", tr("&Remove")}, this, [this] { removeCurrent(); })};
    m_panel.addActions(onCurrent);
    const auto enable = [this, onCurrent] {
        const SharedDataset dataset = m_workbench.document.dataset(m_panel.currentName());
        for (QAction *action : onCurrent) {
            const QString name = action->objectName();
            action->setEnabled(name == "export-features" ? dataset != nullptr
                               : name == "reread" ? dataset && !isExample(dataset->origin.path)
                                                  : !m_panel.currentName().empty());
        }
    };
    connect(&m_panel, &DatasetPanel::currentChanged, this, enable);
    connect(&m_workbench.document, &Document::datasetsChanged, this, enable);
    enable();
}

void DataActions::addSplitsAction(QMenu &menu)
{
    QAction *action = addMenuAction(menu, {"splits", tr("Use &published splits…")}, this,
                                    [this] { chooseSplits(); });
    action->setCheckable(true);
    const auto refresh = [this, action] {
        const Document &document = m_workbench.document;
        action->setChecked(document.plan().conditions.details.contains(splitsDetail));
        action->setEnabled(action->isChecked()
                           || (document.dataset(document.task().source)
                               && document.dataset(document.task().target)));
    };
    connect(action, &QAction::triggered, this, refresh);
    connect(&m_workbench.document, &Document::planChanged, this, refresh);
    connect(&m_workbench.document, &Document::datasetsChanged, this, refresh);
    refresh();
}

void DataActions::import(const std::vector<DatasetOrigin> &origins,
                         const std::function<void(const Strings &)> &afterwards)
{
    load(origins, {}, afterwards);
}

void DataActions::importFetched(
    const std::function<std::vector<DatasetOrigin>(RunContext &)> &fetch,
    const std::function<void(const Strings &)> &afterwards)
{
    enqueue([=, this] {
        m_job.start(fetch, [=, this](const std::vector<DatasetOrigin> &origins) {
            import(origins, afterwards);
        });
    });
}

void DataActions::load(const std::vector<DatasetOrigin> &origins, const std::string &replaced,
                       const std::function<void(const Strings &)> &afterwards)
{
    Q_EMIT m_workbench.problem({});
    Document *document = &m_workbench.document;
    const auto add = [this, document, replaced,
                      afterwards](const std::vector<SharedDataset> &datasets) {
        const auto names =
            datasets | std::views::transform(&Dataset::name) | std::ranges::to<Strings>();
        const Task task = document->task();
        const bool allPairs = document->runsAllPairs();
        if (runsUsing(replaced) > 0 || (!replaced.empty() && m_workbench.queue.isBusy())) {
            Q_EMIT m_workbench.problem(
                tr("%1 was run meanwhile, so it stays as it was read.").arg(qs(replaced)));
            return;
        }
        if (!replaced.empty())
            document->removeDataset(replaced);
        document->addDatasets(datasets);
        if (std::ranges::contains(names, replaced))
            document->setTask(task, allPairs);
        if (afterwards)
            afterwards(names);
    };
    enqueue([this, document, origins, replaced, add] {
        std::vector<DatasetRecord> taken = document->session().datasets;
        std::erase_if(taken, [&](const DatasetRecord &record) { return record.name == replaced; });
        m_job.start([origins, taken](
                        JobContext &context) { return importDatasets(origins, taken, context); },
                    add);
    });
}

void DataActions::preview(const std::vector<DatasetOrigin> &origins, const std::string &replaced)
{
    auto *dialog = new ImportDialog(origins, &m_workbench.window);
    connect(dialog, &QDialog::accepted, this, [this, dialog, replaced] {
        // Results describe the old reading, which then stays beside the new one.
        const bool inUse = runsUsing(replaced) > 0 || m_workbench.queue.isBusy();
        load(dialog->origins(), inUse ? "" : replaced, {});
    });
    present(dialog);
}

void DataActions::importFiles(const QStringList &files)
{
    std::vector<DatasetOrigin> origins;
    for (const QString &file : files)
        origins.push_back({pathOf(file)});
    if (!origins.empty())
        preview(origins);
}

void DataActions::askToImport(bool folder)
{
    const QString filters = tr("Data (*.mat *.npy *.npz *.h5 *.hdf5 *.csv *.tsv *.txt *.dat *.data "
                               "*.arff *.libsvm *.svm);;All files (*)");
    QWidget *window = &m_workbench.window;
    QStringList files = folder ? QStringList{QFileDialog::getExistingDirectory(
                                     window, tr("Import an image folder"), Workbench::lastFolder())}
                               : QFileDialog::getOpenFileNames(window, tr("Import data"),
                                                               Workbench::lastFolder(), filters);
    files.removeAll("");
    if (!files.isEmpty())
        Workbench::rememberFolderOf(files.front());
    importFiles(files);
}

void DataActions::openCatalogue()
{
    const auto open = [this](const std::vector<DatasetOrigin> &origins,
                             Preprocessing preprocessing) {
        import(origins, [document = &m_workbench.document, preprocessing](const Strings &names) {
            Plan plan = document->plan();
            plan.conditions.preprocessing = preprocessing;
            document->setPlan(std::move(plan));
            if (names.size() > 1)
                document->setTask({names.front(), names.back()}, document->runsAllPairs());
        });
    };
    m_workbench.attempt([&] {
        auto *dialog = new CatalogueDialog(readCatalogue(), &m_workbench.window);
        connect(dialog, &CatalogueDialog::fetched, this, open);
        present(dialog);
    });
}

void DataActions::chooseSplits()
{
    Document *document = &m_workbench.document;
    if (Plan plan = document->plan();
        plan.conditions.details.erase(std::string(splitsDetail)) > 0) {
        document->setPlan(std::move(plan));
        return;
    }
    const Task task = document->task();
    const Path file = pathOf(QFileDialog::getOpenFileName(
        &m_workbench.window,
        tr("The split file for %1 to %2").arg(qs(task.source), qs(task.target)),
        Workbench::lastFolder(), tr("Split files (*.mat)")));
    const auto read = [file, source = document->dataset(task.source),
                       target = document->dataset(task.target)](JobContext &) {
        // The folder serves the other pairs too.
        const Path place = namesPair(file, *source, *target) ? file.parent_path() : file;
        return std::pair(place, readPublishedSplits(place, *source, *target).size());
    };
    const auto adopt = [this, document](const std::pair<Path, std::size_t> &splits) {
        Plan plan = document->plan();
        plan.conditions.details.emplace(splitsDetail, splits.first);
        if (plan.conditions.protocol == Protocol::Full)
            plan.conditions.protocol = Protocol::Semi;
        plan.trials = int(splits.second);
        document->setPlan(std::move(plan));
        Q_EMIT m_workbench.news(tr("Each trial now uses a published split."));
    };
    if (!file.empty() && document->dataset(task.source) && document->dataset(task.target))
        enqueue([this, read, adopt] { m_job.start(read, adopt); });
}

void DataActions::exportCurrent()
{
    const SharedDataset dataset = m_workbench.document.dataset(m_panel.currentName());
    const QString name =
        qs(dataset->name + '-'
           + (dataset->representation.empty() ? "features" : dataset->representation));
    const Path file = m_workbench.askSavePath(
        tr("Export features"), QString(name).replace('/', '-').replace(':', '-'),
        {tr("NumPy (*.npz)"), tr("MATLAB (*.mat)"), tr("CSV (*.csv)")});
    std::vector<Path> inputs;
    for (const DatasetRecord &record : m_workbench.document.session().datasets)
        inputs.append_range(inputsOf(record.origin));
    const auto write = [dataset, file, inputs](JobContext &context) {
        requireSeparateOutput(file, inputs);
        exportDataset(*dataset, file, context);
        return tr("Exported %1").arg(qs(file));
    };
    if (!file.empty())
        enqueue([this, write] {
            m_job.start(write, [this](const QString &text) { Q_EMIT m_workbench.news(text); });
        });
}

DatasetRecord DataActions::currentRecord() const
{
    return *std::ranges::find(m_workbench.document.session().datasets, m_panel.currentName(),
                              &DatasetRecord::name);
}

std::ptrdiff_t DataActions::runsUsing(const std::string &name) const
{
    return std::ranges::count_if(m_workbench.document.session().runs,
                                 [&](const SharedRun &run) { return run->spec.task.uses(name); });
}

void DataActions::locateCurrent()
{
    DatasetRecord record = currentRecord();
    const QString title = tr("Locate %1").arg(qs(record.name));
    const QString place =
        record.origin.path.has_extension()
            ? QFileDialog::getOpenFileName(&m_workbench.window, title, Workbench::lastFolder())
            : QFileDialog::getExistingDirectory(&m_workbench.window, title,
                                                Workbench::lastFolder());
    record.origin.path = pathOf(place);
    if (!place.isEmpty())
        reload({record});
}

void DataActions::removeCurrent()
{
    const std::string name = m_panel.currentName();
    const auto usesIt = [&](const RunSpec &spec) { return spec.task.uses(name); };
    const auto runs = runsUsing(name);
    const QString question =
        qs(fmt::format("Remove {} and its {} from the session?", name, counted(runs, "run")));
    if (runs > 0 && !m_workbench.confirm(question, tr("Remove")))
        return;
    m_workbench.queue.discard(usesIt);
    m_workbench.document.removeDataset(name);
}

void DataActions::reload(std::vector<DatasetRecord> records)
{
    Document *document = &m_workbench.document;
    const auto work = [records = std::move(records), document](JobContext &context) {
        for (const DatasetRecord &record : records) {
            try {
                context.post([document, dataset = reloadDataset(record, context)] {
                    document->attachDataset(dataset);
                });
            } catch (const InputError &error) {
                context.post([document, name = record.name, why = messageOf(error)] {
                    document->setDatasetProblem(name, why);
                });
            }
        }
        return true;
    };
    enqueue([this, work] { m_job.start(work, [](bool) {}); });
}

void DataActions::enqueue(std::function<void()> step)
{
    m_waiting.push_back(std::move(step));
    startNext();
}

void DataActions::startNext()
{
    if (m_job.isRunning() || m_waiting.empty())
        return;
    const std::function<void()> step = std::move(m_waiting.front());
    m_waiting.pop_front();
    step();
}

} // namespace shiftlab
