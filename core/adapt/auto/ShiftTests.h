#pragma once

#include "core/adapt/auto/JointSpace.h"
#include "core/adapt/baseline/SourceModel.h"

// Two tests for a shift, neither of which a mere change of class balance sets off.
namespace shiftlab {

/// Whether the columns' means differ from those that the source would have with these class shares,
/// by more than chance explains.
bool meansDiffer(const SourceModel &source, const RowVector &shares, const Matrix &embedded);

/// Whether a target row's nearest neighbour is another target row clearly more often than the sizes
/// of its class in the two domains explain.
bool keepsToItself(const JointSpace &space, const Labels &sourceLabels, const Labels &predicted,
                   const std::stop_token &stop);

} // namespace shiftlab
