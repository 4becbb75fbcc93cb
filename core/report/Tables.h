#pragma once

#include "core/report/SummaryColumns.h"

namespace shiftlab {

/// Rows of cells under a header row. Whatever the cells hold stays text in each format.
using CellRows = std::vector<Strings>;

CellRows resultsTable(const std::vector<SummaryColumn> &columns);

std::string csvOf(const CellRows &table);
std::string markdownOf(const CellRows &table);

std::string htmlOf(const CellRows &table);

std::string htmlEscaped(std::string_view text);
std::string latexEscaped(std::string_view text);

} // namespace shiftlab
