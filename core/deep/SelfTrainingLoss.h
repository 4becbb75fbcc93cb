#pragma once

#include "core/base/Matrix.h"
#include "core/base/Progress.h"

namespace shiftlab {

struct SelfTrainingWeights
{
    double pseudoLabels = 0;
    double information = 0;

    bool selfTrains() const { return pseudoLabels > 0 || information > 0; }
};

/// The losses that make a network sure of the target. With p_i the softmax of the target's n rows
/// of logits, m their mean, and q the source's class shares:
///
///     pseudo-labels   -sum of log max(p_i) over the rows with max(p_i) > 0.9, divided by n
///     information     mean entropy(p_i) + KL(m || q)
///
/// The divergence keeps the rows from all joining one class. Each weight is multiplied by `ramp`.
/// Adds to the gradient, and returns the weighted terms.
std::vector<Term> addSelfTrainingLoss(const SelfTrainingWeights &weights, double ramp,
                                      const RowVector &sourceShares, const Matrix &logits,
                                      Eigen::Ref<FloatMatrix> gradient);

} // namespace shiftlab
