#pragma once

#include "core/analysis/Verdict.h"

namespace shiftlab {

/// A section of an HTML report. The workspace gives the samples' names. `isScored` says that the
/// report also has the true accuracies, from which the estimates must be told apart.
std::string verdictHtml(const Verdict &verdict, const Workspace &workspace, bool isScored);

} // namespace shiftlab
