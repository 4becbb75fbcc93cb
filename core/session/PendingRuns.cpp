#include "core/session/PendingRuns.h"

#include "core/run/EarlierRuns.h"
#include "core/run/Execute.h"

namespace shiftlab {

SharedRun pendingRun(int id, RunSpec spec, std::string_view name)
{
    return std::make_shared<const RunResult>(RunResult{.id = id,
                                                       .spec = std::move(spec),
                                                       .status = RunStatus::Cancelled,
                                                       .name = std::string(trimmed(name))});
}

void prepareRuns(const std::vector<SharedRun> &runs, const Session &session,
                 const Workspace &workspace)
{
    for (const SharedRun &run : runs) {
        checkRun(run->spec, workspace);
        lendEarlierRun(run->spec, session.runs, workspace);
    }
}

SharedRun duplicateRun(int id, RunSpec changed, std::string_view name, const Session &session)
{
    MethodChoice &method = changed.method;
    method.parameters = methodNamed(method.id).schema.resolve(method.parameters, method.id);
    if (AdaptationSettings *settings = changed.conditions.adaptation();
        settings && settings->protocol == Protocol::Full)
        settings->splits.clear();
    for (const SharedRun &run : session.runs) {
        if (run->status == RunStatus::Done && run->spec == changed)
            throw InputError("run {} has just these settings; change one", run->id);
    }
    return pendingRun(id, std::move(changed), name);
}

} // namespace shiftlab
