#pragma once

#include "core/analysis/Summary.h"
#include "widgets/views/common/FigureView.h"

namespace shiftlab {

/// Methods by tasks, each cell shaded by how close it comes to its task's best.
Content winnersContent(const std::vector<SummaryRow> &summary);

} // namespace shiftlab
