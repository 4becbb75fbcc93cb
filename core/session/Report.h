#pragma once

#include "core/session/Session.h"

namespace shiftlab {

/// See reportOf().
std::string reportFor(const Session &session, const Path &file);

} // namespace shiftlab
