#include "core/analysis/Comparison.h"

#include "core/analysis/Verdict.h"
#include "core/kinds/adaptation/MethodList.h"

#include <ranges>
#include <set>

namespace shiftlab {

namespace {

constexpr std::size_t mostUsualRuns = 11;

bool sameSplit(const RunSpec &a, const RunSpec &b)
{
    return a.task == b.task && a.conditions == b.conditions && a.trial == b.trial
           && a.seed == b.seed;
}

std::size_t givenLabelCountOf(const RunResult &run)
{
    return run.spec.is<Adaptation>() ? run.spec.as<Adaptation>().task.given.size() : 0;
}

} // namespace

std::vector<Task> tasksOf(const std::vector<SharedRun> &runs, const KindInfo &kind)
{
    std::set<Task> tasks;
    for (const SharedRun &run : runs) {
        if (&run->spec.kind() == &kind && !tasks.contains(run->spec.task))
            tasks.insert(withoutLabels(run->spec.task));
    }
    return {tasks.begin(), tasks.end()};
}

std::vector<SharedRun> runsOfTask(const std::vector<SharedRun> &runs, const Task &task)
{
    const auto belongs = [&](const SharedRun &run) {
        return run->spec.task == task
               || (givenLabelCountOf(*run) > 0 && withoutLabels(run->spec.task) == task);
    };
    return runs | std::views::filter(belongs) | std::ranges::to<std::vector>();
}

std::vector<SharedRun> usualRunsAmong(const std::vector<SharedRun> &runs)
{
    std::vector<SharedRun> usual;
    std::set<MethodChoice> methods;
    for (const SharedRun &run : runs | std::views::reverse) {
        if (usual.size() < mostUsualRuns && sameSplit(run->spec, runs.back()->spec)
            && methods.insert(run->spec.method).second)
            usual.push_back(run);
    }
    std::ranges::reverse(usual);
    return usual;
}

bool areCounterparts(const RunResult &a, const RunResult &b)
{
    return a.spec.method == b.spec.method && a.spec.conditions == b.spec.conditions
           && a.spec.trial == b.spec.trial && a.spec.seed == b.spec.seed
           && givenLabelCountOf(a) == givenLabelCountOf(b);
}

SharedRun controlAmong(const std::vector<SharedRun> &runs, const RunSpec &spec)
{
    for (const MethodChoice &method : {matchedControl(spec.method), MethodChoice{"baseline"}}) {
        const auto found = std::ranges::find_if(runs, [&](const SharedRun &run) {
            return run->status == RunStatus::Done && run->spec.method == method
                   && sameSplit(run->spec, spec);
        });
        if (found != runs.end())
            return *found;
    }
    return nullptr;
}

} // namespace shiftlab
