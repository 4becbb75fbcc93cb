#include "app/cli/Batch.h"

#include "app/cli/Terminal.h"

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

ExitStatus statusOf(const std::vector<SharedRun> &runs)
{
    const auto isDone = [](const SharedRun &run) { return run->status == RunStatus::Done; };
    return std::ranges::all_of(runs, isDone) ? Success : RunFailed;
}

} // namespace shiftlab::cli
