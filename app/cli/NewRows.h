#pragma once

#include "core/session/Session.h"

namespace shiftlab::cli {

/// Reads new rows as the run's target was read: through its backbone, with its columns.
SharedDataset loadForTarget(const std::string &argument, const Session &session,
                            const RunResult &run);

} // namespace shiftlab::cli
