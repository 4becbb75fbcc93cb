// What the document keeps for the views: the runs that they compare, and their state.
#include "core/experiment/Comparison.h"
#include "widgets/document/Document.h"

namespace shiftlab {
namespace {

const std::string selectionKey = "selection";
const std::string chosenRunsKey = "chosen-runs";

ViewState stateOf(const SampleSelection &lists)
{
    ViewState state;
    for (const auto &[name, list] : lists) {
        const Eigen::Map<const MatrixOf<Index>> column(list.data(), std::ssize(list), 1);
        if (!list.empty())
            state.arrays[name] = share(column.cast<double>());
    }
    return state;
}

SampleSelection listsIn(const ViewState &state)
{
    SampleSelection lists;
    for (const auto &[name, column] : state.arrays)
        lists[name].assign(column->data(), column->data() + column->size());
    return lists;
}

} // namespace

std::vector<int> Document::chosenRuns() const
{
    const Indices ids = listsIn(viewState(chosenRunsKey))["ids"];
    return {ids.begin(), ids.end()};
}

void Document::chooseRuns(const std::vector<int> &ids)
{
    if (ids == chosenRuns())
        return;
    setViewState(chosenRunsKey, stateOf({{"ids", {ids.begin(), ids.end()}}}));
    Q_EMIT chosenRunsChanged();
    updateComparedRuns();
}

ViewState Document::viewState(const std::string &view) const
{
    const auto found = m_session.views.find(view);
    return found == m_session.views.end() ? ViewState() : found->second;
}

void Document::setViewState(const std::string &view, ViewState state)
{
    m_session.views[view] = std::move(state);
}

SampleSelection Document::selection() const
{
    return listsIn(viewState(selectionKey));
}

void Document::setSelection(const SampleSelection &selection)
{
    const SampleSelection before = this->selection();
    setViewState(selectionKey, stateOf(selection));
    if (this->selection() != before)
        Q_EMIT selectionChanged();
}

std::vector<SharedRun> Document::comparedNow() const
{
    // With none chosen, the views show the task that the set-up shows.
    std::vector<int> ids = chosenRuns();
    const auto onTask = std::ranges::find_last_if(m_session.runs, [&](const SharedRun &run) {
        return run->status == RunStatus::Done && run->spec.task == task();
    });
    if (ids.empty() && !onTask.empty())
        ids.push_back(onTask.front()->id);
    return runsToCompare(m_session.runs, ids);
}

void Document::updateComparedRuns()
{
    std::vector<SharedRun> compared = comparedNow();
    if (compared == m_compared)
        return;
    m_compared = std::move(compared);
    Q_EMIT comparedRunsChanged();
}

} // namespace shiftlab
