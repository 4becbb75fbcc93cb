#pragma once

#include "core/data/TextColumn.h"

#include <arrow/result.h>
#include <arrow/type_fwd.h>

// Arrow's arrays as numbers and texts. A null is NaN, or an empty text.
namespace shiftlab {

using ArrowCells = std::shared_ptr<arrow::ChunkedArray>;

/// Throws an InputError unless the status is fine.
void require(const arrow::Status &status);

template <typename Value>
Value valueOf(arrow::Result<Value> result)
{
    require(result.status());
    return std::move(result).ValueUnsafe();
}

bool holdsNumbers(const arrow::DataType &type);
bool holdsDates(const arrow::DataType &type);
bool holdsTexts(const arrow::DataType &type);
bool holdsVectors(const arrow::DataType &type);

/// Numbers as they are, and dates as days since 1970.
void copyNumbers(const ArrowCells &cells, Eigen::Ref<Vector> numbers);

TextColumn textsIn(const ArrowCells &cells);

/// Each row's list of numbers, or null where the row has none.
std::vector<ArrowCells> listsIn(const ArrowCells &cells);

} // namespace shiftlab
