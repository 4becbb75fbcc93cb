#pragma once

#include "core/adapt/auto/ClassShape.h"
#include "core/base/RunContext.h"

namespace shiftlab {

/// What `auto` makes of some target rows, with none of their labels.
struct Diagnosis
{
    /// Takes rows from the source's scale into the space of its models.
    Transform alignment;
    RowVector classFactors; ///< For those models' probabilities; empty if the balance is the same.
    std::shared_ptr<const JointSpace> space; ///< After the alignment.
    ClassShape shape = ClassShape::Overlapping;

    bool keepsBalance = false; ///< Whether the target is taken to have the source's class shares.

    Matrix probabilities; ///< The conclusion for each row.
    /// Whether that is more than the models say after the alignment and the factors.
    bool relabels = false;
    std::vector<Matrix> alternatives; ///< Other answers that the rows allow.

    std::string account; ///< What was found and done, in plain words.
};

/// Diagnoses some rows of the view's target, with progress from 0.3 to 0.8. Other runs, and a refit
/// with other shots, find the result in the target's memo. `source` is the model of `labelled`.
std::shared_ptr<const Diagnosis> diagnosisOf(const SourceModel &source, const TrainingView &view,
                                             const LabelledRows &labelled, const Indices &rows,
                                             RunContext &context);

} // namespace shiftlab
