#pragma once

#include "core/session/Session.h"

namespace shiftlab {

/// Throws an InputError unless every index in a session that was read points at something, so
/// that its users need not check.
void requireConsistent(const Session &session);

} // namespace shiftlab
