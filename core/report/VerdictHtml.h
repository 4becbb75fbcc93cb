#pragma once

#include "core/analysis/Verdict.h"

namespace shiftlab {

/// The top of an HTML report. The workspace gives the samples' names .
std::string verdictHtml(const Verdict &verdict, const Workspace &workspace);

} // namespace shiftlab
