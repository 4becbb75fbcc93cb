#pragma once

#include "core/session/Session.h"

namespace shiftlab {

inline constexpr std::string_view sessionExtension = ".shiftlab";

/// Atomic. Datasets are stored by their paths from the session's folder, so the two can move
/// together, and by their absolute paths, so the session can move alone.
void saveSession(const Session &session, const Path &path);

/// Reads no dataset. Every failure is an InputError that starts with the path.
Session loadSession(const Path &path);

} // namespace shiftlab
