#pragma once

#include "core/base/Matrix.h"

// The loops over one row that whole datasets pass through. Eigen's are fixed to the oldest
// processor at compile time; these choose their vector width when the program starts.
namespace shiftlab {

using RowView = Eigen::Ref<const RowVector>;

double squaredDistance(const RowView &x, const RowView &y);

/// Adds the offsets `factor` x - origin to `sums`, and their squares to `squares`.
void addOffsets(const RowView &x, double factor, const RowView &origin, Eigen::Ref<RowVector> sums,
                Eigen::Ref<RowVector> squares);

/// (factor x - origin) scale, rounded to single precision.
void roundOffsets(const RowView &x, double factor, const RowView &origin, double scale,
                  Eigen::Ref<Eigen::RowVectorXf> rounded);

} // namespace shiftlab
