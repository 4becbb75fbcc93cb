#pragma once

#include "core/data/Dataset.h"

namespace shiftlab {

/// A value as its file has it: a category's name, the word for yes or no, a date, or a number in
/// full. A gap is empty.
std::string cellText(const Column &column, double value);

/// The description of one of the dataset's columns. A plain matrix has numbers without names.
const Column &columnOf(const Dataset &dataset, Index column);

/// The column's name, or its number from 1 if it has none.
std::string columnTitle(const Dataset &dataset, Index column);

/// The name of each column, or nothing unless the file names them.
Strings columnNames(const std::vector<Column> &columns);

bool holdsOnlyNumbers(const std::vector<Column> &columns);

} // namespace shiftlab
