#pragma once

#include "core/adapt/TrainingView.h"

// Centring each domain and matching their covariances assumes that both hold the classes in the
// same shares. If they do not, the target must be matched to a source with the target's shares.
namespace shiftlab {

/// About `count` of the rows, some perhaps repeated, among which the classes have these shares.
/// Every class occurs.
Matrix resampledTo(const RowVector &shares, const Matrix &rows, const Labels &labels, Index count);

/// What the data says of the target's class shares.
struct TargetBalance
{
    RowVector shares;     ///< Those of its labels without adaptation.
    bool changed = false; ///< Whether they differ from the source's by more than a shift explains.
};

/// `source` holds labelled rows of every class, and both domains are about their own means. `gap`
/// is the target's mean less the source's.
TargetBalance estimateBalance(const Matrix &source, const Labels &labels, int classCount,
                              const Matrix &target, const RowVector &gap,
                              const std::stop_token &stop);

} // namespace shiftlab
