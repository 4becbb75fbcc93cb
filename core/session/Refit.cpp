#include "core/session/Refit.h"

#include "core/analysis/Verdict.h"
#include "core/run/Registry.h"

#include <ranges>
#include <set>

namespace shiftlab {

Task withLabels(Task task, const Session &session)
{
    if (auto *adaptation = std::get_if<AdaptationTask>(&task))
        adaptation->given = session.labelling(adaptation->target).forTraining();
    return task;
}

Plan withLabels(Plan plan, const Session &session)
{
    for (Task &task : plan.tasks)
        task = withLabels(std::move(task), session);
    return plan;
}

std::vector<RunSpec> refitsOf(const Task &task, const Session &session)
{
    const std::vector<SharedRun> runs = runsOnTask(session.runs, task);
    auto known = runs | std::views::transform(&RunResult::spec) | std::ranges::to<std::set>();
    const Task labelled = withLabels(task, session);
    std::vector<RunSpec> specs;
    for (const SharedRun &run : runs) {
        RunSpec spec = run->spec;
        spec.task = labelled;
        if (findMethod(spec.method.id) && known.insert(spec).second)
            specs.push_back(std::move(spec));
    }
    return specs;
}

SharedRun adaptationRunOf(const Session &session, int id)
{
    const auto isFinished = [](const SharedRun &run) {
        return run->status == RunStatus::Done && run->spec.is<Adaptation>();
    };
    if (id != 0) {
        SharedRun run = session.requireRun(id);
        if (!isFinished(run))
            throw InputError("run {} is no finished adaptation run", id);
        return run;
    }
    const auto latest = std::ranges::find_last_if(session.runs, isFinished);
    if (latest.empty())
        throw InputError("the session has no finished adaptation run");
    return leadingRunOf(runsOnTask(session.runs, latest.front()->spec.task));
}

} // namespace shiftlab
