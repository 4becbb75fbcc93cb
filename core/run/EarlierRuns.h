#pragma once

#include "core/kinds/Workspace.h"
#include "core/run/Run.h"

// A retrieval run may search in the latent space of an earlier adaptation run, which it names by
// id.

namespace shiftlab {

/// Where the spec holds that id, which is 0 for none. Null if its kind builds on no other run.
int *earlierRunId(RunSpec &spec);

/// Gives the workspace the run that this spec builds on, if any. Call it before the spec is
/// executed. Throws an InputError if `runs` has no such run.
void lendEarlierRun(const RunSpec &spec, const std::vector<SharedRun> &runs,
                    const Workspace &workspace);

} // namespace shiftlab
