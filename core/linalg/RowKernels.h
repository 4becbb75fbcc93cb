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

/// factor x in double precision. Eigen's cast() takes several times as long.
Matrix widened(const FloatMatrix &x, double factor = 1);

/// x / scale in single precision, for a scale that no value's size exceeds. Tiny values become 0.
FloatMatrix narrowed(const Matrix &x, double scale);

/// The largest absolute value, or 0.
double largestMagnitude(const Matrix &x);

/// exp(x - max(x)) in single precision. Exponents are raised to at least -60, because arithmetic on
/// subnormal numbers is slow.
void setRoughExponentials(const RowView &x, Eigen::Ref<Eigen::RowVectorXf> rounded);

/// Turns each value v into exp(-min(sqrt(v + offsets[i] + offset), farthest)).
void decayWithDistance(Eigen::Ref<Eigen::RowVectorXf> values, const Eigen::RowVectorXf &offsets,
                       float offset, float farthest);

} // namespace shiftlab
