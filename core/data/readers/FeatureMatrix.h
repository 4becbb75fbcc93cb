#pragma once

#include "core/data/readers/ColumnTypes.h"

namespace shiftlab {

/// Turns Table::numbers into the matrix of the given columns, without a second copy of it. The
/// columns must ascend, and `encoded` has an entry for each.
Matrix takeFeatures(Table &table, const Indices &columns,
                    const std::vector<EncodedColumn> &encoded);

} // namespace shiftlab
