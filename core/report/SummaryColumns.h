#pragma once

#include "core/analysis/Summary.h"

namespace shiftlab {

struct SummaryCell
{
    std::string text; ///< Empty where there is nothing to say.
    std::optional<double> number;
    bool isBest = false; ///< It leads the rows that it can be compared with.
    bool isLoss = false;
};

struct SummaryColumn
{
    std::string heading;
    std::string help;
    std::optional<Task> task;
    std::vector<SummaryCell> cells; ///< One for each row.
};

/// The summary as the window and reports lay it out: the method, its means and its gain, and then
/// its score on each task.
std::vector<SummaryColumn> summaryColumns(const std::vector<SummaryRow> &rows);

} // namespace shiftlab
