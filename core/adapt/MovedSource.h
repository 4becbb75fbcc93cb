#pragma once

#include "core/adapt/Fitted.h"

namespace shiftlab {

/// withClassifier() for a method that moves the source into the target's own space, and has
/// already moved the labelled rows.
Fitted withMovedSource(const TrainingView &view, Transform move, Matrix labelledRows,
                       const ClassifierOptions &options, RunContext &context);

} // namespace shiftlab
