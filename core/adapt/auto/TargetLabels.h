#pragma once

#include "core/adapt/auto/Diagnosis.h"

namespace shiftlab {

/// The diagnosed rows' probabilities once some of them have labels, n x `classCount`. The labels
/// may be of classes that the source lacks. `embedded` holds the rows after the alignment, and
/// `shots` indexes them.
///
/// The labels choose among the diagnosis's answers, and a Gaussian process spreads the errors that
/// remain to rows that are near, are joined in the graph, or were given the same class.
Matrix withTargetLabels(const SourceModel &source, const Diagnosis &diagnosis,
                        const Matrix &embedded, const LabelledRows &shots, int classCount,
                        const std::stop_token &stop);

} // namespace shiftlab
