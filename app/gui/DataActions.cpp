#include "app/gui/DataActions.h"

#include "core/session/Import.h"
#include "widgets/panels/DatasetPanel.h"
#include "widgets/style/PlainText.h"

#include <QFileDialog>
#include <QMenu>

#include <ranges>

namespace shiftlab {

DataActions::DataActions(Workbench &workbench, DatasetPanel &panel, QMenu &menu)
    : m_workbench(workbench), m_panel(panel)
{
    addMenuAction(menu,
                  {"import", tr("&Import data…"), Qt::CTRL | Qt::Key_I, "import",
                   tr("Choose a source and a target, or drop them on this window.")},
                  this, [this] { askToImport(); });
    menu.addSeparator();
    const QList<QAction *> onCurrent{
        addMenuAction(menu, {"source", tr("Use as &source")}, this,
                      [this] { m_panel.assign(&Task::source, m_panel.currentName()); }),
        addMenuAction(menu, {"target", tr("Use as &target")}, this,
                      [this] { m_panel.assign(&Task::target, m_panel.currentName()); }),
        addMenuAction(menu, {"swap", tr("S&wap source and target"), Qt::CTRL | Qt::Key_T, "swap"},
                      this, [this] { m_panel.swapRoles(); }),
        addMenuAction(menu, {"locate", tr("&Locate…")}, this, [this] { locateCurrent(); }),
        addMenuAction(menu, {"remove", tr("&Remove")}, this, [this] { removeCurrent(); })};
    panel.addActions(onCurrent);
    const auto enable = [this, onCurrent] {
        for (QAction *action : onCurrent)
            action->setEnabled(!m_panel.currentName().empty());
    };
    connect(&panel, &DatasetPanel::currentChanged, this, enable);
    enable();

    connect(&m_job, &Job::failed, &workbench, &Workbench::problem);
    connect(&m_job, &Job::runningChanged, this, &DataActions::startNext, Qt::QueuedConnection);
    connect(&workbench.document, &Document::replaced, this, [this] {
        m_waiting.clear();
        m_job.abandon();
        reload(m_workbench.document.session().datasets);
    });
}

void DataActions::import(const std::vector<DatasetOrigin> &origins,
                         const std::function<void(const Strings &)> &afterwards)
{
    Q_EMIT m_workbench.problem({});
    const auto add = [this, afterwards](const std::vector<SharedDataset> &datasets) {
        m_workbench.document.addDatasets(datasets);
        if (afterwards)
            afterwards(datasets | std::views::transform(&Dataset::name)
                       | std::ranges::to<Strings>());
    };
    enqueue([this, origins, add] {
        m_job.start([origins, taken = m_workbench.document.session().datasets](
                        JobContext &context) { return importDatasets(origins, taken, context); },
                    add);
    });
}

void DataActions::importFiles(const QStringList &files)
{
    std::vector<DatasetOrigin> origins;
    for (const QString &file : files)
        origins.push_back({pathOf(file)});
    import(origins);
}

void DataActions::askToImport()
{
    const QStringList files = QFileDialog::getOpenFileNames(&m_workbench.window, tr("Import data"),
                                                            Workbench::lastFolder());
    if (files.isEmpty())
        return;
    Workbench::rememberFolderOf(files.front());
    importFiles(files);
}

void DataActions::locateCurrent()
{
    const auto &records = m_workbench.document.session().datasets;
    DatasetRecord record = *std::ranges::find(records, m_panel.currentName(), &DatasetRecord::name);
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
    const auto runs =
        std::ranges::count_if(m_workbench.document.session().runs, usesIt, &RunResult::spec);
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
    const auto load = [records = std::move(records), document](JobContext &context) {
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
    enqueue([this, load] { m_job.start(load, [](bool) {}); });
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
