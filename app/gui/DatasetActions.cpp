#include "app/gui/DatasetActions.h"

#include "app/gui/DataActions.h"
#include "core/data/Example.h"
#include "core/data/Export.h"
#include "core/data/SplitFile.h"
#include "widgets/panels/DatasetPanel.h"
#include "widgets/style/PlainText.h"

#include <QMenu>

namespace shiftlab {

DatasetActions::DatasetActions(Workbench &workbench, DataActions &data, DatasetPanel &panel,
                               QMenu &menu)
    : m_workbench(workbench), m_data(data), m_panel(panel), m_relinker(workbench)
{
    menu.addSeparator();
    addDatasetActions(menu);
    menu.addSeparator();
    addSplitsAction(menu);
}

void DatasetActions::addDatasetActions(QMenu &menu)
{
    const QList<QAction *> onCurrent{
        addMenuAction(menu, {"source", tr("Use as &source")}, this,
                      [this] { m_panel.assign(Side::Source, m_panel.currentName()); }),
        addMenuAction(menu,
                      {"another-source",
                       tr("&Add to the sources, or take away"),
                       {},
                       {},
                       tr("Learn from several datasets at once. Ctrl+click on S does the same.")},
                      this, [this] { m_panel.toggleSource(m_panel.currentName()); }),
        addMenuAction(menu, {"target", tr("Use as &target")}, this,
                      [this] { m_panel.assign(Side::Target, m_panel.currentName()); }),
        addMenuAction(menu, {"swap", tr("S&wap source and target"), Qt::CTRL | Qt::Key_T, "swap"},
                      this, [this] { m_panel.swapRoles(); }),
        addMenuAction(menu, {"reread", tr("Read &differently…")}, this,
                      [this] { m_data.preview({currentRecord().origin}, m_panel.currentName()); }),
        addMenuAction(menu, {"export-features", tr("&Export features…")}, this,
                      [this] { exportCurrent(); }),
        addMenuAction(menu, {"locate", tr("&Locate…")}, this,
                      [this] { m_relinker.locate(currentRecord()); }),
        addMenuAction(menu, {"remove", tr("&Remove")}, this, [this] { removeCurrent(); })};
    m_panel.addActions(onCurrent);
    const auto enable = [this, onCurrent] {
        const SharedDataset dataset = m_workbench.document.dataset(m_panel.currentName());
        const bool isChosen = !m_panel.currentName().empty();
        const bool hasFile =
            isChosen && !currentRecord().packed && !isExample(currentRecord().origin.path);
        for (QAction *action : onCurrent) {
            const QString name = action->objectName();
            action->setEnabled(name == "export-features" ? dataset != nullptr
                               : name == "reread"        ? dataset && hasFile
                               : name == "locate"        ? hasFile
                                                         : isChosen);
        }
    };
    connect(&m_panel, &DatasetPanel::currentChanged, this, enable);
    connect(&m_workbench.document, &Document::datasetsChanged, this, enable);
    enable();
}

void DatasetActions::addSplitsAction(QMenu &menu)
{
    QAction *action = addMenuAction(menu, {"splits", tr("Use &published splits…")}, this,
                                    [this] { chooseSplits(); });
    action->setCheckable(true);
    const auto refresh = [this, action] {
        const Document &document = m_workbench.document;
        const AdaptationSettings *settings = document.plan().conditions.adaptation();
        action->setChecked(settings && !settings->splits.empty());
        action->setEnabled(action->isChecked()
                           || (settings && document.dataset(document.task().source())
                               && document.dataset(document.task().target())));
    };
    connect(action, &QAction::triggered, this, refresh);
    connect(&m_workbench.document, &Document::planChanged, this, refresh);
    connect(&m_workbench.document, &Document::datasetsChanged, this, refresh);
    refresh();
}

void DatasetActions::chooseSplits()
{
    Document *document = &m_workbench.document;
    if (Plan plan = document->plan();
        !std::exchange(plan.conditions.adaptation()->splits, {}).empty()) {
        document->setPlan(std::move(plan));
        return;
    }
    const Task task = document->task();
    const Path file =
        askOpenPath(m_workbench.window, FileKind::Data,
                    tr("The split file for %1 to %2").arg(qs(task.source()), qs(task.target())),
                    tr("Split files (*.mat)"));
    const auto read = [file, source = document->dataset(task.source()),
                       target = document->dataset(task.target())](JobContext &) {
        // The folder serves the other pairs too.
        const Path place = namesPair(file, *source, *target) ? file.parent_path() : file;
        return std::pair(place, readPublishedSplits(place, *source, *target).size());
    };
    const auto adopt = [this, document](const std::pair<Path, std::size_t> &splits) {
        Plan plan = document->plan();
        AdaptationSettings *settings = plan.conditions.adaptation();
        if (!settings)
            return;
        settings->splits = splits.first;
        if (settings->protocol == Protocol::Full)
            settings->protocol = Protocol::Semi;
        plan.trials = int(splits.second);
        document->setPlan(std::move(plan));
        Q_EMIT m_workbench.news(tr("Each trial now uses a published split."));
    };
    if (!file.empty() && document->dataset(task.source()) && document->dataset(task.target()))
        m_workbench.dataJobs.enqueue([read, adopt](Job &job) { job.start(read, adopt); });
}

void DatasetActions::exportCurrent()
{
    const SharedDataset dataset = m_workbench.document.dataset(m_panel.currentName());
    const QString name =
        qs(dataset->name + '-'
           + (dataset->representation.empty() ? "features" : dataset->representation));
    const Path file = askSavePath(m_workbench.window, tr("Export features"),
                                  QString(name).replace('/', '-').replace(':', '-'),
                                  {tr("NumPy (*.npz)"), tr("MATLAB (*.mat)"), tr("CSV (*.csv)")});
    if (!file.empty())
        m_workbench.queueExport(
            file, [dataset, file](JobContext &context) { exportDataset(*dataset, file, context); });
}

DatasetRecord DatasetActions::currentRecord() const
{
    const DatasetRecord *found = m_workbench.document.session().findDataset(m_panel.currentName());
    return found ? *found : DatasetRecord();
}

void DatasetActions::removeCurrent()
{
    const std::string name = m_panel.currentName();
    const auto usesIt = [&](const QueuedRun &run) { return run.spec.task.uses(name); };
    const auto runs = m_workbench.document.session().runCountOn(name);
    const Index labels = std::ssize(m_workbench.document.session().labelling(name).labels);
    const QString question =
        qs(fmt::format("Remove {} and its {}{} from the session?", name, counted(runs, "run"),
                       labels > 0 ? " and " + counted(labels, "label") : ""));
    if (runs + labels > 0 && !m_workbench.confirm(question, tr("Remove")))
        return;
    m_workbench.queue.discard(usesIt);
    m_workbench.document.removeDataset(name);
}

} // namespace shiftlab
