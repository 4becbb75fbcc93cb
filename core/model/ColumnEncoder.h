#pragma once

#include "core/data/Dataset.h"

namespace shiftlab {

/// One of the columns that a model reads.
struct InputColumn
{
    Column column;      ///< With the categories that the model knows, in the model's order.
    Index position = 0; ///< Where to find it in a dataset whose columns have no names.
    double fill = 0;    ///< What stands in for a gap in a number, a date or a yes/no.

    /// A category becomes an indicator for each of its values; any other column stays one number.
    Index outputWidth() const
    {
        return column.type == ColumnType::Category ? std::ssize(column.categories) : 1;
    }
};

/// Turns a dataset's columns into the numbers that a model was trained on. Columns and categories
/// are found by name. A gap or an unseen value in a category sets none of its indicators. Each
/// row's result depends on that row alone.
struct ColumnEncoder
{
    std::vector<InputColumn> inputs;
    Index unnamedWidth = 0; ///< The width that a dataset without column names must have.

    /// Takes so many numbers by position, and refuses gaps.
    static ColumnEncoder ofPlainNumbers(Index width);

    Index outputWidth() const;
    std::vector<Column> columns() const;
    bool isWhole() const;

    /// n x outputWidth(), all finite. Where nothing has to change, the result points at the
    /// dataset's own features, so the dataset must outlive it. Throws an InputError that names a
    /// column that is missing, or a value that cannot be read as the column's type.
    SharedMatrix operator()(const Dataset &dataset) const;

    /// The dataset's cells as if it had this encoder's columns: a value for each input, with NaN
    /// for a gap or an unseen category.
    Matrix aligned(const Dataset &dataset) const;
};

using SharedEncoder = std::shared_ptr<const ColumnEncoder>;

/// Whether every column has a heading.
bool hasColumnNames(const Dataset &dataset);

} // namespace shiftlab
