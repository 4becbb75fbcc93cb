#include "core/session/Replay.h"

#include "core/analysis/Summary.h"
#include "core/base/Threads.h"
#include "core/run/EarlierRuns.h"
#include "core/run/Execute.h"
#include "core/run/Registry.h"

namespace shiftlab {
namespace {

/// A row for each sample or query.
Matrix answersOf(const RunResult &run)
{
    return std::visit([](const auto &outcome) { return outcome.answers(); }, *run.outcome);
}

Replay compare(const SharedRun &original, const RunResult &again)
{
    if (again.status != RunStatus::Done)
        return {.original = original, .problem = again.message};
    const Matrix before = answersOf(*original);
    const Matrix after = answersOf(again);
    const bool comparable =
        before.rows() == after.rows() && before.cols() == after.cols()
        && (!again.classified()
            || original->classified()->classNames == again.classified()->classNames);
    return {original, before.rows(),
            comparable ? (before.array() != after.array()).rowwise().any().count() : before.rows(),
            mainScore(again.spec.method.id, again.scores)};
}

} // namespace

std::string Replay::outcome() const
{
    const std::string all = counted(compared, original->spec.kind().answerNoun);
    if (!problem.empty())
        return "not replayed: " + problem;
    return isSame() ? "the same " + all : fmt::format("{} of {} differ", different, all);
}

std::vector<Replay> replayRuns(std::vector<SharedRun> runs, const Session &session,
                               const Workspace &workspace, RunContext &context)
{
    std::erase_if(runs, [](const SharedRun &run) {
        return run->status != RunStatus::Done || !findMethod(run->spec.method.id);
    });
    if (runs.empty())
        throw InputError("there is no finished run to replay; an added run cannot be");
    std::vector<Replay> replays;
    std::vector<SharedRun> possible;
    std::vector<RunSpec> specs;
    for (const SharedRun &run : runs) {
        try {
            lendEarlierRun(run->spec, session.runs, workspace);
            possible.push_back(run);
            specs.push_back(run->spec);
        } catch (const InputError &error) {
            replays.push_back({.original = run, .problem = error.what()});
        }
    }
    const auto report = [&](const Progress &progress) {
        try {
            context.report(progress.fraction, "replaying " + progress.activity);
        } catch (const Cancelled &) { // NOLINT(bugprone-empty-catch): the runs see the stop too
        }
    };
    const std::vector<SharedRun> again = executeAll(specs, workspace,
                                                    {.threads = ThreadBudget::current(),
                                                     .keepModels = false,
                                                     .stop = context.stop(),
                                                     .progress = report});
    throwIfCancelled(context.stop());
    for (std::size_t i = 0; i < again.size(); ++i)
        replays.push_back(compare(possible[i], *again[i]));
    std::ranges::sort(replays, {}, [](const Replay &replay) { return replay.original->id; });
    return replays;
}

std::string summaryOf(const std::vector<Replay> &replays)
{
    const auto same = std::ranges::count_if(replays, &Replay::isSame);
    return fmt::format("{} of {} gave the same predictions again", same,
                       counted(std::ssize(replays), "run"));
}

} // namespace shiftlab
