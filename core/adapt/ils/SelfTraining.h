#pragma once

#include "core/adapt/Fitted.h"
#include "core/adapt/ils/IlsOptions.h"

namespace shiftlab {

/// ILS whose pairs take in ever more of the target's rows under pseudo-labels, the surest of each
/// class first. The classifier learns from those rows too, so it carries their labels to new ones.
/// `options.dimensions` is not 0.
Fitted selfTrainIls(const TrainingView &view, const IlsOptions &options, RunContext &context);

} // namespace shiftlab
