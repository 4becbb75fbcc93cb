#include "app/cli/Batch.h"

#include "app/cli/Terminal.h"
#include "core/session/SessionFile.h"

#include <csignal>

namespace shiftlab::cli {
namespace {

/// Nothing registers a callback with it, so stopping it is one atomic write, which a signal allows.
std::stop_source interruption;

void handleSignals(void (*handler)(int))
{
    std::signal(SIGINT, handler);
    std::signal(SIGTERM, handler);
}

void interrupt(int /*signal*/)
{
    handleSignals(SIG_DFL);
    interruption.request_stop();
}

} // namespace

std::vector<SharedRun> executeBatch(const std::vector<RunSpec> &specs, const Workspace &workspace,
                                    BatchOptions options)
{
    ProgressBar bar;
    options.progress = bar.sink();
    options.stop = interruption.get_token();
    handleSignals(interrupt);
    std::vector<SharedRun> runs = executeAll(specs, workspace, options);
    handleSignals(SIG_DFL);
    return runs;
}

void finishRuns(Session &session, const Workspace &workspace, const Path &file,
                BatchOptions options)
{
    std::vector<RunSpec> specs;
    for (const SharedRun &run : session.runs) {
        if (run->status == RunStatus::Cancelled) {
            options.continued.push_back(run);
            specs.push_back(run->spec);
        }
    }
    Stopwatch sinceSave;
    double pause = 10;
    options.finished = [&](const SharedRun &run) {
        session.putRun(run);
        if (file.empty() || sinceSave.seconds() < pause)
            return;
        sinceSave = {};
        try {
            saveSession(session, file);
        } catch (const InputError &error) {
            printMessage(error.what()); // The runs go on; the last save may still work.
        }
        pause = std::max(pause, 20 * sinceSave.seconds()); // Saving takes at most 5 % of the time.
    };
    executeBatch(specs, workspace, options);
    if (!file.empty())
        saveSession(session, file);
}

ExitStatus statusOf(const std::vector<SharedRun> &runs)
{
    const auto isDone = [](const SharedRun &run) { return run->status == RunStatus::Done; };
    return std::ranges::all_of(runs, isDone) ? Success : RunFailed;
}

} // namespace shiftlab::cli
