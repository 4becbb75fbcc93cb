#pragma once

#include "core/kinds/Workspace.h"
#include "core/session/Session.h"

namespace shiftlab {

/// How a second execution of a finished run compares with the first.
struct Replay
{
    SharedRun original;
    Index compared = 0; ///< Predictions, or for retrieval each query's ranking.
    Index different = 0;
    std::optional<double> score; ///< The second execution's main score.
    std::string problem;         ///< Why it could not be executed again.

    bool isSame() const { return problem.empty() && different == 0; }

    /// "the same 295 predictions", "3 of 295 predictions differ".
    std::string outcome() const;
};

/// Executes the finished ones among `runs` again, within the thread budget, and leaves the session
/// as it is.
std::vector<Replay> replayRuns(std::vector<SharedRun> runs, const Session &session,
                               const Workspace &workspace, RunContext &context);

/// "12 of 12 runs gave the same predictions again".
std::string summaryOf(const std::vector<Replay> &replays);

} // namespace shiftlab
