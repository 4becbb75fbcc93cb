#pragma once

#include "core/data/Dataset.h"
#include "core/data/ReadOptions.h"
#include "core/data/TextColumn.h"
#include "core/data/readers/FieldRole.h"

namespace shiftlab {

/// How one column of a table was read.
struct FileColumn
{
    std::string name; ///< Its heading, or its number from 1 if it has none.
    FieldRole role = FieldRole::Unknown;
    ColumnType type = ColumnType::Number;
    std::string reason; ///< Why it is left out, if its role is Unknown.
};

/// What a reader finds in a file. Each list about rows has an entry for every row, or is empty.
struct Samples
{
    Matrix features; ///< A missing value is NaN.
    TextColumn classes;
    Strings names;
    TextColumn domains;
    Indices queryRows;
    std::string representation;
    Strings notes;
    Parameters reading; ///< See Dataset::reading.

    std::vector<Column> columns;         ///< See Dataset::columns.
    std::vector<FileColumn> fileColumns; ///< All of a table's columns, in the file's order.
    TextColumn keys;                     ///< The column that a label file shares with the table.
    Indices fileRows;                    ///< See Dataset::fileRows.

    /// The given rows, which must ascend.
    Samples subset(const Indices &rows) const;
};

/// One Samples for each value of `domains`, in order of appearance, with reading["domain"] set;
/// or only the domain `wanted`, if that is not empty.
std::vector<Samples> splitByDomain(Samples samples, const std::string &wanted);

/// The places in `domains` to read: that of `wanted`, or all if it is empty.
Indices chosenDomains(const Strings &domains, const std::string &wanted);

/// Refuses a shape past the limits, before anything is allocated for it. Reading holds `copies`
/// such matrices at once.
void requireRoomFor(double rows, double columns, double copies = 1);

/// Allocates an uninitialised matrix, after checking its shape against the limits.
Matrix allocateFeatures(Index rows, Index columns);

/// The columns that hold one value at most, apart from gaps.
Indices constantColumnsOf(const Matrix &features);

/// Numbers the repeats of a name, and names the columns that have none, since columns are matched
/// by name.
void makeNamesDistinct(std::vector<Column> &columns);

Dataset datasetOf(Samples samples, const ReadOptions &options = {});

} // namespace shiftlab
