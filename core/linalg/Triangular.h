#pragma once

#include "core/base/Matrix.h"

namespace shiftlab {

/// X becomes X L for a lower triangle L, in place and at half the cost of a general product.
void multiplyByLower(Matrix &rows, const Matrix &lower);

} // namespace shiftlab
