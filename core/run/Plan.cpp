#include "core/run/Plan.h"

#include "core/kinds/adaptation/MethodList.h"
#include "core/kinds/adaptation/Split.h"
#include "core/run/Execute.h"

#include <ranges>
#include <set>

namespace shiftlab {
namespace {

Conditions conditionsFor(const Task &task, Conditions conditions, const Workspace &workspace)
{
    const auto representationOn = [&](Side side) {
        const Strings datasets = task.on(side);
        return datasets.empty() ? "" : workspace.dataset(datasets.front()).representation;
    };
    const std::string source = representationOn(Side::Source);
    const std::string target = representationOn(Side::Target);
    conditions.features = source == target ? source : source + '/' + target;
    conditions.asInVersion02 = false;
    if (AdaptationSettings *settings = conditions.adaptation();
        settings && settings->protocol == Protocol::Full)
        settings->splits.clear();
    return conditions;
}

void requireFewEnough(double runs, std::string_view subject = {})
{
    if (runs > mostRuns)
        throw InputError("{}would make {:.0f} runs or more, and the limit is {}", subject, runs,
                         mostRuns);
}

std::vector<Parameters> gridOf(const MethodChoice &method)
{
    std::vector<Parameters> grid{method.parameters};
    for (const Parameter &parameter : methodNamed(method.id).schema.parameters) {
        if (!method.parameters.contains(parameter.key))
            continue;
        try {
            const Strings values = parameter.sweep(method.parameters.at(parameter.key));
            requireFewEnough(double(grid.size()) * double(values.size()));
            for (const Parameters &point : std::exchange(grid, {})) {
                for (const std::string &value : values)
                    grid.emplace_back(point)[parameter.key] = value;
            }
        } catch (const InputError &error) {
            throw InputError("{}.{} {}", method.id, parameter.key, error.what());
        }
    }
    return grid;
}

/// A run must find its file of weights again from any working folder.
Parameters withWeightsAnchored(Parameters values)
{
    if (const auto found = values.find("backbone");
        found != values.end() && Path(found->second).has_extension())
        found->second = absolute(Path(found->second)).lexically_normal();
    return values;
}

/// The controls come first, once each.
std::vector<MethodChoice> withControls(const std::vector<MethodChoice> &methods)
{
    std::vector<MethodChoice> all =
        methods | std::views::transform(matchedControl) | std::ranges::to<std::vector>();
    all.append_range(methods);
    std::set<MethodChoice> seen;
    std::erase_if(all, [&](const MethodChoice &method) { return !seen.insert(method).second; });
    return all;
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

Plan planOfKind(const KindInfo &kind, const Plan &before, const Strings &datasetNames)
{
    Task task = emptyTaskOf(kind);
    if (const Strings sources =
            before.tasks.empty() ? Strings() : before.tasks.front().on(Side::Source);
        !sources.empty())
        task.assign(Side::Source, sources.front());
    task.fill(datasetNames);
    Conditions conditions = startingConditionsOf(kind);
    const std::optional<Preprocessing> usual = before.kind().preprocessing;
    if (kind.preprocessing && usual && before.conditions.preprocessing != usual)
        conditions.preprocessing = before.conditions.preprocessing;
    return {{task}, kind.startingMethods, conditions, before.trials, before.seed};
}

std::vector<Task> leaveOneOutTasks(const Strings &datasetNames)
{
    std::vector<Task> tasks;
    for (const std::string &target : datasetNames) {
        Strings sources = datasetNames;
        std::erase(sources, target);
        tasks.emplace_back(AdaptationTask{sources, target});
    }
    return tasks;
}

std::vector<Task> allTasks(const Strings &datasetNames)
{
    std::vector<Task> tasks;
    for (const std::string &source : datasetNames) {
        for (const std::string &target : datasetNames) {
            if (source != target)
                tasks.emplace_back(source, target);
        }
    }
    return tasks;
}

std::vector<MethodChoice> resolvedMethods(const std::vector<MethodChoice> &methods)
{
    std::vector<MethodChoice> resolved;
    for (const MethodChoice &method : methods) {
        for (const Parameters &point : gridOf(method))
            resolved.push_back(
                {method.id,
                 withWeightsAnchored(methodNamed(method.id).schema.resolve(point, method.id))});
    }
    return resolved;
}

std::vector<RunSpec> plannedRuns(const Plan &plan, const Workspace &workspace)
{
    if (plan.trials < 1 || plan.trials > mostTrials)
        throw InputError("trials must be from 1 to {}, not {}", mostTrials, plan.trials);
    std::vector<MethodChoice> methods = resolvedMethods(plan.methods);
    for (const MethodChoice &method : methods) {
        if (const KindInfo &kind = kindOfMethod(method.id); &kind != &plan.kind())
            throw InputError("{} is a method for {}, not for {}", method.id, kind.id,
                             plan.kind().id);
    }

    Conditions shared = plan.conditions;
    if (AdaptationSettings *settings = shared.adaptation()) {
        if (methods.size() > plan.methods.size() && !settings->selection)
            settings->selection = Validation::Circular;
        if (plan.controls)
            methods = withControls(methods);
    }
    requireFewEnough(double(methods.size()) * double(plan.tasks.size()) * plan.trials, "the plan ");

    std::vector<RunSpec> specs;
    for (const Task &task : plan.tasks) {
        const Conditions conditions = conditionsFor(task, shared, workspace);
        if (const auto *own = std::get_if<AdaptationTask>(&task); own && conditions.adaptation())
            checkPublishedSplits(*own, *conditions.adaptation(), plan.trials, workspace);
        for (int trial = 0; trial < plan.trials; ++trial) {
            for (const MethodChoice &method : methods)
                specs.push_back({method, task, conditions, trial, plan.seed});
        }
    }
    requireOneThatCanRun(specs, workspace);
    return specs;
}

} // namespace shiftlab
