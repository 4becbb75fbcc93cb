#pragma once

#include "core/session/Session.h"

namespace shiftlab::cli {

/// Throws an InputError if an output cannot be written, or would replace a file that the session
/// reads, one of `otherInputs`, or another output. An empty path was not asked for.
void requireSeparateOutputs(const std::vector<Path> &outputs, const Session &session,
                            const std::vector<Path> &otherInputs = {});

} // namespace shiftlab::cli
