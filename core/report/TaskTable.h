#pragma once

#include "core/report/SummaryColumns.h"

namespace shiftlab {

/// Methods by tasks, as the window, the HTML report and LaTeX lay results out.
struct TaskTable
{
    std::string score; ///< "Accuracy".
    SummaryColumn methods;
    /// A column for each task and, if there are several, for the mean of the methods that ran all.
    std::vector<SummaryColumn> scores;
    /// Each method's gain, and then the name of its control. Empty if no control was run.
    std::vector<SummaryColumn> gains;
    std::string note; ///< What the short names stand for, and the conditions that all rows share.

    std::vector<SummaryColumn> columns() const;
};

enum class TaskNaming {
    Short,
    ByRoom, ///< Whole names, and gains with their intervals, while the tasks are few.
};

/// The rows must be of one kind of experiment.
TaskTable taskTable(const std::vector<SummaryRow> &rows, TaskNaming naming);

/// The rows that have a score, for each kind of experiment that has any.
std::vector<std::vector<SummaryRow>> scoredRowsByKind(const std::vector<SummaryRow> &rows);

} // namespace shiftlab
