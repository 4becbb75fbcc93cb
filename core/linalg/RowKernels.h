#pragma once

#include "core/base/Matrix.h"

// Loops over one row, which run on every row of a dataset. Eigen's loops are compiled for the
// oldest processor, while these use the widest vectors that the machine has.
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
