#pragma once

#include "core/linalg/Transform.h"

// Classes are compared by angle in the leading principal axes. A first coordinate that is the same
// for every row keeps their lengths apart too, which matters when there are few columns.
namespace shiftlab {

/// The constant coordinate, and then up to 128 principal coordinates of these rows. It puts them
/// on a scale that does not depend on their unit.
Transform principalMap(const MatrixView &rows, const std::stop_token &stop);

/// The constant and the next `count` coordinates of mapped rows, scaled to length 1.
Matrix directions(const Matrix &mapped, Index count = 128);

} // namespace shiftlab
