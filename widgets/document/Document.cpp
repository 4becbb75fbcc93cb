#include "widgets/document/Document.h"

#include "core/experiment/Comparison.h"
#include "core/experiment/Retrieval.h"
#include "core/experiment/Transfer.h"

#include <ranges>

namespace shiftlab {
namespace {

const std::string selectionKey = "selection";
const std::string chosenRunsKey = "chosen-runs";

template <typename Map>
Map::mapped_type valueOrDefault(const Map &map, const std::string &key)
{
    const auto found = map.find(key);
    return found == map.end() ? typename Map::mapped_type() : found->second;
}

/// Keeps the roles that are still filled, and fills the others with datasets that have none.
Task withRolesFilled(Task task, const ExperimentKind &kind,
                     const std::vector<DatasetRecord> &datasets)
{
    for (const Role &each : kind.roles) {
        std::string *role = &(task.*each.member);
        if (std::ranges::contains(datasets, *role, &DatasetRecord::name))
            continue;
        if (kind.id == retrievalKindId && each.member == &Task::target) {
            *role = task.source; // The database holds its own queries until others are chosen.
            continue;
        }
        const auto idle = std::ranges::find_if(
            datasets, [&](const DatasetRecord &record) { return !task.uses(record.name); });
        *role = idle == datasets.end() ? "" : idle->name;
    }
    return task;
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
    m_datasets.clear();
    m_problems.clear();
    m_workspace.reset();
    m_compared = runsToCompare(m_session.runs, chosenRuns());
    for (const auto signal :
         {&Document::replaced, &Document::datasetsChanged, &Document::planChanged,
          &Document::runsChanged, &Document::chosenRunsChanged, &Document::comparedRunsChanged,
          &Document::selectionChanged, &Document::statusChanged}) {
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
    if (record == m_session.datasets.end())
        return;
    if (std::exchange(record->origin, dataset->origin) != dataset->origin)
        touch();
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
    m_session.views[selectionKey].arrays.erase(name);
    m_datasets.erase(name);
    m_problems.erase(name);
    m_session.datasets =
        m_session.datasets
        | std::views::filter([&](const DatasetRecord &record) { return record.name != name; })
        | std::ranges::to<std::vector>();
    runsEdited();
    datasetsEdited();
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
    m_session.plan = std::move(plan);
    touch();
    Q_EMIT planChanged();
}

const ExperimentKind &Document::kind() const
{
    return kindNamed(plan().kind);
}

void Document::setKind(const std::string &id)
{
    if (id == plan().kind)
        return;
    const ExperimentKind &kind = kindNamed(id);
    Task roles = withRolesFilled({task().source}, kind, m_session.datasets);
    if (kind.id == transferKindId && roles.target.empty() && !roles.auxiliary.empty())
        roles.target = std::exchange(roles.auxiliary, roles.source); // Two datasets must do.
    setPlan({{roles},
             kind.startingMethods,
             {plan().conditions.preprocessing},
             plan().trials,
             plan().seed,
             kind.id});
}

Task Document::task() const
{
    return plan().tasks.empty() ? Task() : plan().tasks.front();
}

void Document::setTask(const Task &task, bool allPairs)
{
    Plan edited = plan();
    edited.tasks = {task};
    const auto names = m_session.datasets | std::views::transform(&DatasetRecord::name);
    for (const Task &other : allTasks(allPairs ? Strings(names.begin(), names.end()) : Strings())) {
        if (other != task)
            edited.tasks.push_back(other);
    }
    setPlan(std::move(edited));
}

int Document::firstFreeRunId() const
{
    return m_session.runs.empty() ? 1 : m_session.runs.back()->id + 1;
}

void Document::addRun(SharedRun run)
{
    m_session.putRun(std::move(run));
    runsEdited();
}

void Document::removeRuns(const std::vector<int> &ids)
{
    std::erase_if(m_session.runs,
                  [&](const SharedRun &run) { return std::ranges::contains(ids, run->id); });
    runsEdited();
}

std::vector<int> Document::chosenRuns() const
{
    const Indices ids = storedIndices(chosenRunsKey)["ids"];
    return {ids.begin(), ids.end()};
}

void Document::chooseRuns(const std::vector<int> &ids)
{
    if (ids == chosenRuns())
        return;
    storeIndices(chosenRunsKey, {{"ids", {ids.begin(), ids.end()}}});
    Q_EMIT chosenRunsChanged();
    updateComparedRuns();
}

ViewState Document::viewState(const std::string &view) const
{
    return valueOrDefault(m_session.views, view);
}

void Document::setViewState(const std::string &view, ViewState state)
{
    m_session.views[view] = std::move(state);
}

SampleSelection Document::selection() const
{
    return storedIndices(selectionKey);
}

void Document::setSelection(const SampleSelection &selection)
{
    const SampleSelection before = this->selection();
    storeIndices(selectionKey, selection);
    if (this->selection() != before)
        Q_EMIT selectionChanged();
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

void Document::datasetsEdited()
{
    m_workspace.reset();
    touch();
    setTask(withRolesFilled(task(), kind(), m_session.datasets), runsAllPairs());
    Q_EMIT datasetsChanged();
}

void Document::runsEdited()
{
    touch();
    Q_EMIT runsChanged();
    updateComparedRuns();
}

void Document::updateComparedRuns()
{
    std::vector<SharedRun> compared = runsToCompare(m_session.runs, chosenRuns());
    if (compared == m_compared)
        return;
    m_compared = std::move(compared);
    Q_EMIT comparedRunsChanged();
}

void Document::storeIndices(const std::string &view, const SampleSelection &lists)
{
    ViewState state;
    for (const auto &[name, list] : lists) {
        const Eigen::Map<const MatrixOf<Index>> column(list.data(), std::ssize(list), 1);
        if (!list.empty())
            state.arrays[name] = share(column.cast<double>());
    }
    setViewState(view, std::move(state));
}

SampleSelection Document::storedIndices(const std::string &view) const
{
    SampleSelection lists;
    for (const auto &[name, column] : viewState(view).arrays)
        lists[name].assign(column->data(), column->data() + column->size());
    return lists;
}

} // namespace shiftlab
