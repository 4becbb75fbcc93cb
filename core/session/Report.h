#pragma once

#include "core/session/Session.h"

namespace shiftlab {

/// The results table for a .csv, .md or .tex file; for .html, one page that also has the figures,
/// every setting and each run's notes. Any other extension is an InputError.
std::string reportFor(const Session &session, const Path &file);

} // namespace shiftlab
