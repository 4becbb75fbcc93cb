#pragma once

#include "core/base/Matrix.h"

namespace shiftlab {

/// Replaces the rows X with X L, for a lower triangular L, at half the cost of a general product.
void multiplyByLower(Matrix &rows, const Matrix &lower);

} // namespace shiftlab
