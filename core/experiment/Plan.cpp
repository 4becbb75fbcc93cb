#include "core/experiment/Plan.h"

#include "core/experiment/Execute.h"
#include "core/experiment/Registry.h"
#include "core/experiment/Split.h"

namespace shiftlab {
namespace {

Conditions conditionsFor(const Task &task, Conditions conditions, const Workspace &workspace)
{
    const std::string &source = workspace.dataset(task.source).representation;
    const std::string &target =
        task.target.empty() ? source : workspace.dataset(task.target).representation;
    if (!source.empty() || !target.empty())
        conditions.details["features"] = source == target ? source : source + '/' + target;
    if (conditions.protocol == Protocol::Full)
        conditions.details.erase(std::string(splitsDetail));
    return conditions;
}

void requireOneThatCanRun(const std::vector<RunSpec> &specs, const Workspace &workspace)
{
    std::string reason = "choose a source, a target and at least one method";
    for (const RunSpec &spec : specs) {
        try {
            checkRun(spec, workspace);
            return;
        } catch (const InputError &error) {
            reason = error.what();
        }
    }
    throw InputError("{}", reason);
}

} // namespace

std::vector<Task> allTasks(const Strings &datasetNames)
{
    std::vector<Task> tasks;
    for (const std::string &source : datasetNames) {
        for (const std::string &target : datasetNames) {
            if (source != target)
                tasks.push_back({source, target});
        }
    }
    return tasks;
}

std::vector<MethodChoice> resolvedMethods(std::vector<MethodChoice> methods)
{
    for (MethodChoice &method : methods)
        method.parameters = methodNamed(method.id).schema.resolve(method.parameters, method.id);
    return methods;
}

std::vector<RunSpec> plannedRuns(const Plan &plan, const Workspace &workspace)
{
    if (plan.trials < 1 || plan.trials > mostTrials)
        throw InputError("trials must be from 1 to {}, not {}", mostTrials, plan.trials);
    const std::vector<MethodChoice> methods = resolvedMethods(plan.methods);
    for (const MethodChoice &method : methods) {
        if (const ExperimentKind &kind = kindOfMethod(method.id); kind.id != plan.kind)
            throw InputError("{} is a method for {}, not for {}", method.id, kind.id, plan.kind);
    }

    std::vector<RunSpec> specs;
    for (const Task &task : plan.tasks) {
        const Conditions conditions = conditionsFor(task, plan.conditions, workspace);
        checkPublishedSplits(task, conditions, plan.trials, workspace);
        for (int trial = 0; trial < plan.trials; ++trial) {
            for (const MethodChoice &method : methods)
                specs.push_back({method, task, conditions, trial, plan.seed});
        }
    }
    requireOneThatCanRun(specs, workspace);
    return specs;
}

} // namespace shiftlab
