// What the document keeps for the views: the runs that they compare, and their state.
#include "core/analysis/Comparison.h"
#include "core/analysis/Verdict.h"
#include "widgets/document/Document.h"

namespace shiftlab {
void Document::chooseRuns(const std::vector<int> &ids)
{
    if (ids == chosenRuns())
        return;
    m_session.chosenRuns = ids;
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

void Document::setSelection(SampleSelection selection)
{
    std::erase_if(selection, [](const auto &entry) { return entry.second.empty(); });
    if (std::exchange(m_session.selection, std::move(selection)) != m_session.selection)
        Q_EMIT selectionChanged();
}

std::vector<SharedRun> Document::comparedNow() const
{
    // With none chosen, the views show the task that the set-up shows.
    std::vector<int> ids = chosenRuns();
    const auto onTask = std::ranges::find_last_if(
        m_session.runs, [planned = withoutLabels(task())](const SharedRun &run) {
            return run->status == RunStatus::Done && withoutLabels(run->spec.task) == planned;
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
