#pragma once

#include "core/analysis/Summary.h"

namespace shiftlab {

/// A booktabs table of methods by tasks for each kind of experiment, to \input into a float. It
/// shrinks to the line's width if it must.
std::string latexTables(const std::vector<SummaryRow> &rows);

} // namespace shiftlab
