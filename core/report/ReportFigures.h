#pragma once

#include "core/analysis/Summary.h"
#include "core/analysis/Sweeps.h"

namespace shiftlab {

// The HTML report's figures, as inline SVG.

/// Each method's gain with its interval, about a line at 0. Empty if no row has a gain.
std::string gainFigure(std::vector<SummaryRow> rows);

std::string sweepFigure(const SweepCurve &curve);

} // namespace shiftlab
