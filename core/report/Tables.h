#pragma once

#include "core/analysis/Summary.h"

namespace shiftlab {

/// Rows of cells under a header row. Whatever the cells hold stays text in each format.
using CellRows = std::vector<Strings>;

/// A row for each summary row: its means, its gain, and its score on each task.
CellRows resultsTable(const std::vector<SummaryRow> &rows);

std::string csvOf(const CellRows &table);
std::string markdownOf(const CellRows &table);
std::string latexOf(const CellRows &table);
std::string htmlOf(const CellRows &table);

std::string htmlEscaped(std::string_view text);

} // namespace shiftlab
