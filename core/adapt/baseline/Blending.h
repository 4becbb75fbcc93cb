#pragma once

#include "core/model/Heads.h"

namespace shiftlab {

/// A linear, a kernel and a tree model, each calibrated and weighted by cross-validation.
struct Blend
{
    BlendHead head;
    // Of the blend on the held-out rows.
    double error = 0;
    double confidence = 1;

    /// The linear model's weight over the largest one; 0 if it was left out.
    double linearStanding() const;
    /// "a linear model (50%) and boosted trees (50%)".
    std::string describe() const;
};

/// The rows are scaled, and in random order. The kernel multiplies their columns by
/// `distanceWeights`.
Blend fitBlend(const Matrix &rows, const Labels &labels, const RowVector &distanceWeights,
               const std::stop_token &stop);

} // namespace shiftlab
