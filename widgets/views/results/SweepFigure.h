#pragma once

#include "core/analysis/Sweeps.h"
#include "widgets/views/common/FigureView.h"

namespace shiftlab {

/// The label-free score and the accuracy against each swept parameter.
Content sweepContent(const std::vector<SweepCurve> &curves);

} // namespace shiftlab
