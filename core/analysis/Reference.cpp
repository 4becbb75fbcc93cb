#include "core/analysis/Reference.h"

#include "core/adapt/baseline/SourceModel.h"
#include "core/analysis/Reference.h"
#include "core/kinds/adaptation/Split.h"
#include "core/run/Plan.h"

namespace shiftlab {

std::string keyOf(const TrainingView &view)
{
    return fmt::format("{} {} {} {} {}", view.source->key, view.target->key, hashOf(view.labelled),
                       hashOf(view.shots), view.openSet);
}

std::shared_ptr<const Classified> referenceFor(const RunResult &run,
                                               const std::vector<SharedRun> &others,
                                               const Workspace &workspace,
                                               const std::stop_token &stop)
{
    RunSpec spec = run.spec;
    spec.method = resolvedMethods({{"auto"}}).front();
    if (spec == run.spec)
        return {run.outcome, run.classified()};
    if (const auto found = std::ranges::find(
            others, spec, [](const SharedRun &other) -> const RunSpec & { return other->spec; });
        found != others.end())
        return {(*found)->outcome, (*found)->classified()};

    std::get<AdaptationSettings>(spec.conditions.settings).selection.reset();
    const Request request = spec.as<Adaptation>();
    const Split split = splitTask(request, workspace);
    return workspace.memo().get(keyOf(split.view) + joined(split.classNames, "\n"), [&] {
        RunContext context(stop, {});
        return Adaptation::run(request, workspace, context).outcome;
    });
}

std::vector<float> unfamiliarityFor(const RunResult &run, const std::vector<SharedRun> &others,
                                    const Workspace &workspace, const std::stop_token &stop)
{
    std::vector<float> scores = run.classified()->predictions.unfamiliarity;
    if (scores.empty())
        scores = referenceFor(run, others, workspace, stop)->predictions.unfamiliarity;
    scores.resize(run.classified()->predictions.size());
    return scores;
}

} // namespace shiftlab
