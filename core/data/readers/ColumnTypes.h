#pragma once

#include "core/data/readers/ColumnRoles.h"

namespace shiftlab {

/// The type that the file declares for a column, or else the one that its cells suggest.
ColumnType naturalType(const Table &table, Index column);

/// The labels that several columns give, each of which says yes or no to the class in its heading:
/// "cat;sofa", or "none". A row with a gap among them has no label.
TextColumn flaggedClasses(const Table &table, const Indices &columns);

/// A feature's description, and its values if the table holds it as text.
struct EncodedColumn
{
    Column column;
    std::vector<double>
        values; ///< For each of the distinct texts. Or else Table::numbers has them.
};

/// A cell that does not fit the type is refused by its row and column.
EncodedColumn encodeColumn(Table &table, Index column, const ColumnUse &use,
                           const ReadOptions &options);

} // namespace shiftlab
