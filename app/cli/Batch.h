#pragma once

#include "app/cli/Command.h"
#include "core/experiment/Execute.h"
#include "core/session/Session.h"

namespace shiftlab::cli {

/// executeAll() with a progress bar. The first Ctrl-C, or a SIGTERM, cancels the runs so that the
/// caller can still save them; a second ends the program.
std::vector<SharedRun> executeBatch(const std::vector<RunSpec> &specs, const Workspace &workspace,
                                    BatchOptions options);

/// Executes the session's cancelled runs. Unless `file` is empty, it saves the session there now
/// and then, so that even a kill loses little, and at the end.
void finishRuns(Session &session, const Workspace &workspace, const Path &file,
                BatchOptions options);

/// Success if every run is done.
ExitStatus statusOf(const std::vector<SharedRun> &runs);

} // namespace shiftlab::cli
