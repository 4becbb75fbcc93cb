#pragma once

#include "core/adapt/TrainingView.h"

#include <stop_token>

namespace shiftlab {

// Centring each domain and matching their covariances assumes that both hold the classes in the
// same shares. If they do not, the target must be matched to a source with the target's shares.

/// About `count` of the rows, some perhaps repeated, among which the classes have these shares.
/// Every class occurs.
Matrix resampledTo(const RowVector &shares, const Matrix &rows, const Labels &labels, Index count);

/// What `auto` finds of the target's class shares.
struct TargetBalance
{
    RowVector shares; ///< Of the view's classes. None is 0.
    bool changed = false;
};

TargetBalance estimateBalance(const TrainingView &view, const std::stop_token &stop);

} // namespace shiftlab
