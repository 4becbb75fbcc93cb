#pragma once

#include "core/kinds/Workspace.h"
#include "core/run/Run.h"

namespace shiftlab {

/// Throws an InputError that says why, if this run cannot work on these datasets.
void checkRun(const RunSpec &spec, const Workspace &workspace);

/// The one way to run a method, for the window, the command line and tests alike. It does not
/// throw: a failed or cancelled run is a result too.
RunResult execute(const RunSpec &spec, const Workspace &workspace, RunContext &context,
                  bool keepModel = true);

/// What a context's log must hold for execute() to go on where a cancelled run stopped.
RunLog continuationOf(const RunResult &cancelled);

/// Each run's share of `threads`, when `runs` are waiting or under way.
int threadsPerRun(int threads, Index runs);

struct BatchOptions
{
    int threads = 1;
    bool keepModels = true;
    std::stop_token stop;

    /// The whole batch's progress. It is called from any thread, one call at a time.
    ProgressSink progress;

    /// Gets each result as it arrives, from any thread, one call at a time.
    std::function<void(const SharedRun &)> finished;

    /// Empty, or for each spec the cancelled run that it continues and whose id it keeps.
    std::vector<SharedRun> continued;
};

/// Executes the runs in parallel, and returns the results in order, with ids from 1.
std::vector<SharedRun> executeAll(const std::vector<RunSpec> &specs, const Workspace &workspace,
                                  const BatchOptions &options);

} // namespace shiftlab
