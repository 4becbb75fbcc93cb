// What the document keeps for the views: the task that they show, and their state.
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

std::vector<Task> Document::tasksToShow(const KindInfo &kind) const
{
    std::vector<Task> tasks = tasksOf(m_session.runs, kind);
    const Task planned = withoutLabels(task());
    if (&planned.kind() == &kind && !planned.source().empty() && !planned.target().empty()
        && !std::ranges::contains(tasks, planned))
        tasks.push_back(planned);
    return tasks;
}

Task Document::shownTask(const KindInfo &kind) const
{
    if (m_session.shownTask && std::ranges::contains(tasksToShow(kind), *m_session.shownTask))
        return *m_session.shownTask;
    Task planned = &kind == &this->kind() ? withoutLabels(task()) : emptyTaskOf(kind);
    const auto latest = std::ranges::find_last_if(
        m_session.runs, [&](const SharedRun &run) { return &run->spec.kind() == &kind; });
    if (latest.empty() || !runsOfTask(m_session.runs, planned).empty())
        return planned;
    return withoutLabels(latest.front()->spec.task);
}

void Document::showTask(const Task &task)
{
    if (std::exchange(m_session.shownTask, withoutLabels(task)) != m_session.shownTask)
        Q_EMIT shownTaskChanged();
}

} // namespace shiftlab
