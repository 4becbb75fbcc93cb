#include "widgets/document/Document.h"

#include "core/session/Links.h"
#include "core/session/Pack.h"
#include "core/session/Rename.h"

#include <ranges>

namespace shiftlab {
namespace {

template <typename Map>
Map::mapped_type valueOrDefault(const Map &map, const std::string &key)
{
    const auto found = map.find(key);
    return found == map.end() ? typename Map::mapped_type() : found->second;
}

} // namespace

Document::Document(QObject *parent) : QObject(parent)
{
    replace({}, {});
}

void Document::replace(Session session, Path file)
{
    m_session = std::move(session);
    if (file.empty() && plan().methods.empty())
        m_session.plan.methods = kind().startingMethods;
    m_file = std::move(file);
    m_savedRevision = ++m_revision;
    m_firstFreeRunId = m_session.firstFreeRunId();
    m_datasets.clear();
    m_problems.clear();
    m_workspace.reset();

    for (const auto signal :
         {&Document::replaced, &Document::datasetsChanged, &Document::planChanged,
          &Document::runsChanged, &Document::chosenRunsChanged, &Document::shownTaskChanged,
          &Document::selectionChanged, &Document::labelsChanged, &Document::statusChanged}) {
        Q_EMIT(this->*signal)();
    }
}

Session Document::snapshot()
{
    Q_EMIT aboutToSave();
    return m_session;
}

void Document::markSaved(Path file, int revision)
{
    m_file = std::move(file);
    m_savedRevision = revision;
    Q_EMIT statusChanged();
}

void Document::adoptData(const Session &packed)
{
    shiftlab::adoptData(m_session, packed);
    for (const DatasetRecord &record : m_session.datasets) {
        if (record.packed && dataset(record.name) != record.packed)
            attachDataset(record.packed);
    }
}

void Document::relinkSideFiles(const std::function<Path(const Path &)> &change)
{
    const std::set<Path> before = sideFilesOf(m_session);
    changeSideFiles(m_session, change);
    if (sideFilesOf(m_session) == before)
        return;
    Q_EMIT planChanged();
    runsEdited();
}

SharedDataset Document::dataset(const std::string &name) const
{
    return valueOrDefault(m_datasets, name);
}

std::string Document::datasetProblem(const std::string &name) const
{
    return valueOrDefault(m_problems, name);
}

std::vector<SharedDataset> Document::loadedDatasets() const
{
    std::vector<SharedDataset> loaded;
    for (const DatasetRecord &record : m_session.datasets) {
        if (SharedDataset found = dataset(record.name))
            loaded.push_back(std::move(found));
    }
    return loaded;
}

void Document::addDatasets(const std::vector<SharedDataset> &datasets)
{
    for (const SharedDataset &dataset : datasets) {
        m_session.datasets.push_back(recordOf(*dataset));
        m_datasets[dataset->name] = dataset;
    }
    datasetsEdited();
}

void Document::attachDataset(const SharedDataset &dataset)
{
    const auto record = std::ranges::find(m_session.datasets, dataset->name, &DatasetRecord::name);
    // While it loaded, it may have been removed.
    if (record == m_session.datasets.end())
        return;
    if (std::exchange(record->origin, dataset->origin) != dataset->origin)
        touch();
    if (!record->rows)
        record->rows = std::make_shared<RowIds>(RowIds::of(*dataset));
    m_datasets[dataset->name] = dataset;
    m_problems.erase(dataset->name);
    m_workspace.reset();
    Q_EMIT datasetsChanged();
}

void Document::setDatasetProblem(const std::string &name, std::string problem)
{
    m_problems[name] = std::move(problem);
    Q_EMIT datasetsChanged();
}

void Document::removeDataset(const std::string &name)
{
    std::erase_if(m_session.runs, [&](const SharedRun &run) { return run->spec.task.uses(name); });
    SampleSelection others = selection();
    others.erase(name);
    setSelection(others);
    m_datasets.erase(name);
    m_problems.erase(name);
    m_session.labels.erase(name);
    m_session.datasets =
        m_session.datasets
        | std::views::filter([&](const DatasetRecord &record) { return record.name != name; })
        | std::ranges::to<std::vector>();
    runsEdited();
    datasetsEdited();
    Q_EMIT datasetRemoved();
}

void Document::adoptNames(Renamed renamed)
{
    std::map<std::string, std::string> problems;
    for (const auto &[before, after] :
         std::views::zip(m_session.datasets, renamed.session.datasets))
        problems[after.name] = datasetProblem(before.name);
    m_problems = std::move(problems);
    m_session = std::move(renamed.session);
    m_datasets.clear();
    for (const SharedDataset &dataset : renamed.datasets)
        m_datasets[dataset->name] = dataset;
    m_workspace.reset();
    touch();
    for (const auto signal :
         {&Document::renamed, &Document::datasetsChanged, &Document::planChanged,
          &Document::runsChanged, &Document::selectionChanged, &Document::labelsChanged}) {
        Q_EMIT(this->*signal)();
    }
}

std::shared_ptr<const Workspace> Document::workspace() const
{
    auto shared = m_workspace.lock();
    if (!shared)
        m_workspace = shared = std::make_shared<const Workspace>(loadedDatasets());
    return shared;
}

void Document::setPlan(Plan plan)
{
    if (plan == m_session.plan)
        return;
    if (&plan.kind() != &kind()) {
        std::erase_if(m_session.idlePlans,
                      [&](const Plan &idle) { return &idle.kind() == &plan.kind(); });
        m_session.idlePlans.push_back(m_session.plan);
    } else if (plan.tasks != m_session.plan.tasks) {
        m_session.shownTask.reset();
    }
    m_session.plan = std::move(plan);
    touch();
    Q_EMIT planChanged();
}

void Document::setKind(const KindInfo &kind)
{
    if (&kind == &plan().kind())
        return;
    const Strings names = m_session.datasetNames();
    const auto idle = std::ranges::find(m_session.idlePlans, &kind,
                                        [](const Plan &each) { return &each.kind(); });
    if (idle == m_session.idlePlans.end()) {
        setPlan(planOfKind(kind, plan(), names));
        return;
    }
    // Datasets may have come and gone meanwhile.
    Plan restored = *idle;
    const auto isOutdated = [&](Task task) {
        const Task before = task;
        task.fill(names);
        return task != before;
    };
    setPlan(restored);
    if (std::ranges::any_of(restored.tasks, isOutdated))
        fillRoles();
}

Task Document::task() const
{
    return plan().tasks.empty() ? emptyTaskOf(kind()) : plan().tasks.front();
}

void Document::setTask(const Task &task, bool allPairs)
{
    Plan edited = plan();
    edited.tasks = {task};
    allPairs = allPairs && edited.conditions.adaptation();
    for (const Task &other : allTasks(allPairs ? m_session.datasetNames() : Strings())) {
        if (other != task)
            edited.tasks.push_back(other);
    }
    setPlan(std::move(edited));
}

void Document::addRuns(const std::vector<SharedRun> &runs)
{
    for (const SharedRun &run : runs)
        m_session.putRun(run);
    m_firstFreeRunId = std::max(m_firstFreeRunId, m_session.firstFreeRunId());
    runsEdited();
}

void Document::renameRun(int id, const std::string &name)
{
    m_session.renameRun(id, name);
    runsEdited();
}

void Document::removeRuns(const std::vector<int> &ids)
{
    m_session.removeRuns(ids);
    std::vector<int> chosen = chosenRuns();
    std::erase_if(chosen, [this](int id) { return !m_session.findRun(id); });
    chooseRuns(chosen);
    runsEdited();
}

void Document::setLabelling(const std::string &dataset, Labelling labelling)
{
    m_session.labels[dataset] = std::move(labelling);
    touch();
    Q_EMIT labelsChanged();
}

void Document::setNotes(std::string notes)
{
    if (std::exchange(m_session.notes, std::move(notes)) != m_session.notes)
        touch();
}

void Document::touch()
{
    ++m_revision;
    Q_EMIT statusChanged();
}

void Document::fillRoles()
{
    Task filled = task();
    filled.fill(m_session.datasetNames());
    setTask(filled, runsAllPairs());
}

void Document::datasetsEdited()
{
    m_workspace.reset();
    touch();
    fillRoles();
    Q_EMIT datasetsChanged();
}

void Document::runsEdited()
{
    touch();
    Q_EMIT runsChanged();
}

} // namespace shiftlab
