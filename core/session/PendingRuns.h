#pragma once

#include "core/kinds/Workspace.h"
#include "core/session/Session.h"

// A run that is still to do is a cancelled run that has not begun, so it is saved and continued
// like any other.
namespace shiftlab {

SharedRun pendingRun(int id, RunSpec spec, std::string_view name = {});

/// Gives the workspace what the runs need of the session. Throws an InputError if one cannot work.
void prepareRuns(const std::vector<SharedRun> &runs, const Session &session,
                 const Workspace &workspace);

/// A pending run for a run's spec that the user has changed. Throws an InputError if a value is
/// wrong, or the session has that result already.
SharedRun duplicateRun(int id, RunSpec changed, std::string_view name, const Session &session);

} // namespace shiftlab
