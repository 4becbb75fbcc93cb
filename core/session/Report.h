#pragma once

#include "core/session/Session.h"

namespace shiftlab {

/// See reportOf(). An HTML report has the verdict on the latest adaptation task, if its
/// datasets can be read.
std::string reportFor(const Session &whole, const Path &file);

} // namespace shiftlab
