#pragma once

#include "core/analysis/Verdict.h"

namespace shiftlab {

// A verdict in plain sentences, for the window, the command line and reports alike.

/// "Use Auto. Expect about 74 % (61 to 85)."
std::string headlineOf(const Verdict &verdict);
/// Where that figure comes from, and how far to trust it.
std::string basisOf(const Verdict &verdict);

/// "The shift is large".
std::string shiftTitleOf(const Verdict &verdict);
std::string shiftTextOf(const Verdict &verdict);
std::string balanceTextOf(const Verdict &verdict);
std::string unfamiliarTextOf(const Verdict &verdict);

/// The words on the button, and the reason for pressing it.
std::string actionOf(NextStep step);
std::string adviceOf(NextStep step);

} // namespace shiftlab
