#pragma once

#include "core/adapt/baseline/SourceModel.h"

namespace shiftlab {

/// For each of several pooled sources, how much it should count, up to 1. `pooled` is the model of
/// them all, and `target` holds rows as the method got them. A source counts less if the target's
/// predicted labels lead back to its own labels less well than to the best source's.
RowVector sourceWeights(const SourceModel &pooled, const Labels &parts, const Matrix &target,
                        const std::stop_token &stop);

/// Keeps that share of each source's rows of each class, and at least one.
LabelledRows thinned(const LabelledRows &labelled, const Labels &parts, const RowVector &weights);

} // namespace shiftlab
