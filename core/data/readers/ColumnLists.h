#pragma once

#include "core/data/readers/ArrayFile.h"

// How a file of arrays describes its columns: `feature_names` has a name for each. Shiftlab's own
// exports add `feature_types` and `feature_values`, where some columns are not numbers.
namespace shiftlab {

/// The lists to write, each with its variable's name.
std::vector<std::pair<std::string, Strings>> columnLists(const std::vector<Column> &columns);

/// The columns of `features` that the file describes, or none.
std::vector<Column> readColumnLists(ArrayFile &file, const Matrix &features);

/// Whether a variable's name is one under which files describe their columns.
bool describesColumns(std::string_view variable);

} // namespace shiftlab
