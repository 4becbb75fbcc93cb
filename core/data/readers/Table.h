#pragma once

#include "core/data/Samples.h"

namespace shiftlab {

/// One column of a table, before its role and its type are decided.
struct TableColumn
{
    std::string name;
    TextColumn texts; ///< Its cells, unless Table::numbers holds them. See guarded().

    // What the file itself declares, if anything.
    std::optional<ColumnType> type;
    FieldRole role = FieldRole::Unknown;
    std::string unusable; ///< Why it is no feature.
    Strings values;       ///< The values that an ARFF attribute may take.

    bool holdsText() const { return !texts.empty(); }
};

/// What the reader of any tabular format gives, and samplesOf() takes.
struct Table
{
    std::vector<TableColumn> columns;
    Matrix numbers; ///< A column for each of `columns`, unset where that holds text. A gap is NaN.
    bool hasHeader = true;
    char decimal = '.';
    std::vector<std::uint32_t> lines; ///< Each row's line, if the table comes from a text file.
    Indices sampledRows;              ///< The rows by which version 0.2 guessed, if it did.
    std::string representation;
    Strings notes;
    Parameters reading;
    Indices fileRows; ///< See Dataset::fileRows.

    Index size() const { return numbers.rows(); }
    Index width() const { return std::ssize(columns); }
    Strings header() const;

    /// The column's cells as text, however they are held.
    TextColumn textsOf(Index column) const;

    /// The heading, or the column's number from 1 if it has none.
    std::string titleOf(Index column) const;

    /// "column 3 (height)".
    std::string describe(Index column) const;

    /// "row 7 (line 8), column 3 (height)".
    std::string describe(Index row, Index column) const;
};

/// Gives each column its role and its type. `key` names a column that only links the rows to a
/// label file, or is empty.
Samples samplesOf(Table table, const ReadOptions &options, const std::string &key = {});

/// Finds the labels, names and domains in a table that describes samples whose features lie
/// elsewhere. The result has no features.
Samples annotationsOf(Table table, const ReadOptions &options);

/// `count` rows, spread evenly from the first to the last.
Indices spreadRows(Index rows, Index count);

} // namespace shiftlab
