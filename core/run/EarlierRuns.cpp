#include "core/run/EarlierRuns.h"

namespace shiftlab {

int *earlierRunId(RunSpec &spec)
{
    auto *settings = std::get_if<RetrievalSettings>(&spec.conditions.settings);
    return settings ? &settings->adaptationRun : nullptr;
}

void lendEarlierRun(const RunSpec &spec, const std::vector<SharedRun> &runs,
                    const Workspace &workspace)
{
    const int id = spec.is<Retrieval>() ? spec.as<Retrieval>().settings.adaptationRun : 0;
    if (id == 0)
        return;
    const auto found = std::ranges::find(runs, id, &RunResult::id);
    if (found == runs.end() || !(*found)->spec.is<Adaptation>() || !(*found)->model())
        throw InputError("there is no finished adaptation run {} to embed by", id);
    const RunResult &earlier = **found;
    if (earlier.model()->startsWithNetwork())
        throw InputError(
            "run {} reads pictures, not features; export its network and use that as the backbone",
            id);
    const Task &adapted = earlier.spec.task;
    if (!adapted.uses(spec.task.source()) && !adapted.uses(spec.task.target()))
        throw InputError("run {} adapted {}, and neither is the database or the queries", id,
                         adapted.title(" to "));
    workspace.lend(
        id, {adapted.on(Side::Source), adapted.target(), {earlier.outcome, earlier.classified()}});
}

} // namespace shiftlab
