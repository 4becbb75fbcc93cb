#pragma once

#include "core/session/Archive.h"

namespace shiftlab {

/// Reads the payload of a session of format 1 or 2 into today's records.
StoredSession migratedFromFormat2(std::string_view payload);

} // namespace shiftlab
