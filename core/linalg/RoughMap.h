#pragma once

#include "core/linalg/Transform.h"

namespace shiftlab {

/// With fewer values than this, single precision saves too little time to be worth its rounding.
inline constexpr Index leastRoughSize = 100'000;

/// Applies the transform to the chosen rows, with its products in single precision if the input is
/// large. A product's error is about 1e-7 of the largest row nearby, so centre the rows first.
Matrix roughly(const Transform &transform, const MatrixView &rows, const Indices &chosen,
               const std::stop_token &stop);

/// The same, for every row.
Matrix roughly(const Transform &transform, const MatrixView &rows, const std::stop_token &stop);

} // namespace shiftlab
