#pragma once

#include "core/analysis/Labelling.h"
#include "core/report/PredictionTable.h"

namespace shiftlab {

/// Reads labels for some rows of a dataset, from a table with the column `label`, and `row` or
/// `name`. Rows count the data rows of the dataset's file from 0. An empty label is skipped, and a
/// yes in a column `audit` keeps the row for the audit. Every failure is an InputError that starts
/// with the path.
Labelling readLabelFile(const Path &file, const Dataset &dataset, RunContext &context);

/// Adds to `labelling`, replacing the labels of the same rows. A row that has been offered for
/// training never joins the audit.
void addLabels(Labelling &labelling, const Labelling &more);

/// CSV `row,name,label,audit`, which readLabelFile() reads back.
std::string labelsCsv(const Labelling &labelling, const RowIds &rows);

/// CSV `row,name,predicted,label` for the user to fill in. Audit rows get the column `audit` too,
/// and no prediction, which could sway the answer.
std::string questionsCsv(const Indices &asked, const Classified &outcome, const RowIds &rows,
                         bool isAudit);

} // namespace shiftlab
