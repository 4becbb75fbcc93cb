#pragma once

#include "core/analysis/Summary.h"

namespace shiftlab {

struct SummaryCell
{
    std::string text; ///< Empty where there is nothing to say.
    std::optional<double> number;
    bool isBest = false; ///< It leads the rows that it can be compared with.
    bool isLoss = false;
    bool isClear = false;         ///< A gain's interval excludes 0.
    std::optional<double> spread; ///< Over trials.
    std::string detail;           ///< For a tooltip.
};

struct SummaryColumn
{
    std::string heading;
    std::string help;
    std::optional<Task> task;
    std::vector<SummaryCell> cells; ///< One for each row.
    Index samples =
        0; ///< The fewest that one of a task's scores was measured on, if that is known.

    bool isEmpty() const
    {
        return std::ranges::all_of(cells, &std::string::empty, &SummaryCell::text);
    }
};

/// The summary as the window and reports lay it out: the method, its means and its gain, and then
/// its score on each task.
std::vector<SummaryColumn> summaryColumns(const std::vector<SummaryRow> &rows);

// Its parts.
SummaryColumn meanColumn(const std::vector<SummaryRow> &rows);
std::vector<SummaryColumn> taskColumns(const std::vector<SummaryRow> &rows);
SummaryCell gainCell(const std::optional<Gain> &gain);

} // namespace shiftlab
