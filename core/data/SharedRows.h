#pragma once

#include "core/data/Dataset.h"

#include <stop_token>

namespace shiftlab {

/// A row of one dataset, and its copy in another. Both index Dataset::features.
using RowPair = std::pair<Index, Index>;

/// The distinct rows of `first` that `second` has too, in ascending order. The columns that both
/// have are compared, matched by name as their categories are; without names, all are compared by
/// position. A row with nothing but zeros and gaps is no sign of a copy, and is not counted.
std::vector<RowPair> rowsInBoth(const Dataset &first, const Dataset &second,
                                const std::stop_token &stop = {});

/// How many rows equal an earlier one, apart from those that hold only zeros and gaps.
Index countRepeatedRows(const Dataset &dataset, const std::stop_token &stop = {});

/// Those rows and the earlier ones that they repeat, in ascending order.
Indices rowsWithCopies(const Dataset &dataset, const std::stop_token &stop = {});

} // namespace shiftlab
