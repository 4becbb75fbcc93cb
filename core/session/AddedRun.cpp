#include "core/session/AddedRun.h"

#include "core/analysis/Verdict.h"
#include "core/base/MappedFile.h"
#include "core/kinds/adaptation/Split.h"
#include "core/run/Registry.h"
#include "core/session/OutsideResults.h"
#include "core/session/Refit.h"

namespace shiftlab {

namespace {

/// The hash tells the run from one that had its name before.
std::string originNote(const AddedRunFiles &files)
{
    std::string note =
        fmt::format("added from {} (#{:016x})", files.predictions.filename().string(),
                    hashOfFile(files.predictions));
    if (files.embeddings.empty())
        return note + "; it has no embeddings, so views show the features before adaptation";
    return note
           + fmt::format(" and {} (#{:016x})", files.embeddings.filename().string(),
                         hashOfFile(files.embeddings));
}

} // namespace

RunSpec usualSplitOf(const Task &task, const Session &session, const Workspace &workspace)
{
    const auto hasEveryLabel = [](const SharedRun &run) {
        return run->spec.conditions.adaptation()->protocol == Protocol::Full
               && run->spec.trial == 0;
    };
    const std::vector<SharedRun> runs = runsOnTask(session.runs, task);
    if (const auto latest = std::ranges::find_last_if(runs, hasEveryLabel); !latest.empty())
        return latest.front()->spec;

    Plan plan{.tasks = {withLabels(task, session)},
              .methods = {{"source-only"}},
              .seed = session.plan.seed};
    if (session.plan.conditions.adaptation()) {
        plan.conditions = session.plan.conditions;
        plan.conditions.adaptation()->protocol = Protocol::Full;
    }
    return plannedRuns(plan, workspace).front();
}

RunResult readAddedRun(const AddedRunFiles &files, RunSpec like, const Session &session,
                       const Workspace &workspace, RunContext &context)
{
    const std::string name(trimmed(files.name));
    if (name.empty())
        throw InputError("give the method a name");
    like.method = {findMethod(name) ? name + " (added)" : name};
    for (const SharedRun &run : session.runs) {
        if (run->spec == like)
            throw InputError("run {} is {} on this task already; delete it, or choose another name",
                             run->id, name);
    }

    context.report(0, "reading " + files.predictions.filename().string());
    const Request request = like.as<Adaptation>();
    Split split = splitTask(request, workspace);
    const Dataset &target = *split.domains.target;
    const Strings known(split.classNames.begin(), split.classNames.begin() + split.view.classCount);
    Classified outcome{.classNames = split.classNames,
                       .predictions = readOutsidePredictions(files.predictions, target, known,
                                                             request.settings.openSet, context),
                       .heldOut = std::move(split.heldOut)};
    if (request.settings.openSet)
        outcome.heldOut.knownClasses = split.view.classCount;
    if (!files.embeddings.empty())
        outcome.stored =
            readOutsideEmbeddings(files.embeddings, *split.domains.source, target, context);

    Scores scores = outcome.heldOut.score(outcome.predictions.labels);
    return {.spec = like,
            .status = RunStatus::Done,
            .scores = std::move(scores),
            .log = {.notes = {originNote(files)}},
            .outcome = std::make_shared<Outcome>(std::move(outcome)),
            .name = name};
}

} // namespace shiftlab
