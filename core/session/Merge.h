#pragma once

#include "core/session/Session.h"

namespace shiftlab {

/// Adds another session's datasets and runs. Of two runs with one spec, a finished one is kept; a
/// run keeps its id unless that is taken, and those that name it follow. Throws an InputError, and
/// changes nothing, if the two give one name to different data.
void mergeInto(Session &session, const Session &other);

} // namespace shiftlab
