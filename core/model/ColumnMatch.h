#pragma once

#include "core/data/Dataset.h"

namespace shiftlab {

/// The first is the one that a model learns from.
using Datasets = std::vector<const Dataset *>;

/// The columns that several datasets have in common. They are matched by name, or by position if
/// a dataset has no names. Finding them reads no row.
struct ColumnMatch
{
    /// For each shared column, in the first dataset's order, its position in every dataset.
    std::vector<Indices> positions;
    Strings notes;
    /// Why the datasets cannot be compared column by column; empty if they can.
    std::string problem;
};

/// Whether the headings only number the columns, as f1, f2, f3 do, or there are none.
bool isOneSeries(const std::vector<Column> &columns);

ColumnMatch matchColumns(const Datasets &datasets);

/// The same, but a problem is an InputError.
ColumnMatch requireMatchingColumns(const Datasets &datasets);

} // namespace shiftlab
