#pragma once

#include "core/data/Samples.h"

// Turns a choice about one column of a table into reading options. `columns` says how the table
// was read with the options as they were.
namespace shiftlab {

Parameters withRole(Parameters options, const std::vector<FileColumn> &columns, Index column,
                    FieldRole role);

Parameters withType(Parameters options, const std::vector<FileColumn> &columns, Index column,
                    ColumnType type);

} // namespace shiftlab
