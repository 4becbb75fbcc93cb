#pragma once

#include "core/session/Session.h"

namespace shiftlab {

// A run that another program made. Its method's id is the name that the user gave it, so
// findMethod() does not know it. It has no model, and cannot be executed again.

struct AddedRunFiles
{
    std::string name;
    Path predictions;
    Path embeddings; ///< May be empty.
};

/// The split that outside predictions on this task are scored under, so that they pair with the
/// session's own runs: that of the latest with every source label, or else the set-up's.
RunSpec usualSplitOf(const Task &task, const Session &session, const Workspace &workspace);

/// A finished run with the task, the conditions and the split of `like`, and with no id yet. Throws
/// an InputError if the files do not fit the task, or the session has this run already.
RunResult readAddedRun(const AddedRunFiles &files, RunSpec like, const Session &session,
                       const Workspace &workspace, RunContext &context);

} // namespace shiftlab
