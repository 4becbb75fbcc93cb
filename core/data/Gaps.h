#pragma once

#include "core/base/Error.h"
#include "core/data/Samples.h"

namespace shiftlab {

/// How many values of each column are not finite.
Indices gapsByColumn(const Matrix &features);

/// Applies the policy to values that are not finite, and returns how many there were.
Index handleMissingValues(Samples &samples, MissingValues policy);

/// The error for a value that is not finite, at a place such as "row 3, column 2".
InputError missingValueError(std::string_view place, std::string_view value);

} // namespace shiftlab
