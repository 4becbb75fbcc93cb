#pragma once

#include "app/cli/Command.h"
#include "core/experiment/Execute.h"

namespace shiftlab::cli {

/// executeAll() with a progress bar. The first Ctrl-C, or a SIGTERM, cancels the runs so that the
/// caller can still save them; a second ends the program.
std::vector<SharedRun> executeBatch(const std::vector<RunSpec> &specs, const Workspace &workspace,
                                    BatchOptions options);

/// Success if every run is done.
ExitStatus statusOf(const std::vector<SharedRun> &runs);

} // namespace shiftlab::cli
