#pragma once

#include "core/linalg/Transform.h"

namespace shiftlab {

/// Below this many values, single precision saves no time worth its rounding.
inline constexpr Index leastRoughSize = 100'000;

/// The transform of the chosen rows, with its products in single precision if the rows are many.
/// Each product errs by about 1e-7 of a block's largest row, so the rows should reach it centred.
Matrix roughly(const Transform &transform, const MatrixView &rows, const Indices &chosen,
               const std::stop_token &stop);

/// Of every row.
Matrix roughly(const Transform &transform, const MatrixView &rows, const std::stop_token &stop);

/// exp(row - its largest value) in single precision, and no less than exp(-60): subnormal numbers
/// are slow.
void setRoughExponentials(const Eigen::Ref<const RowVector> &row,
                          Eigen::Ref<Eigen::RowVectorXf> result);

} // namespace shiftlab
