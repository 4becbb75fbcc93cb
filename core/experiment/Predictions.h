#pragma once

#include "core/data/Dataset.h"
#include "core/experiment/Run.h"

namespace shiftlab {

/// Classifies new samples of a finished run's target domain.
Predictions classifyWith(const RunResult &run, const Dataset &dataset, RunContext &context);

/// The run's network as a safetensors file, without the optimiser's state. Throws an InputError if
/// it has none.
std::string networkOf(const RunResult &run);

/// CSV `row,predicted`, with rows counted from 0.
std::string predictionsCsv(const Labels &predicted, const Strings &classNames);

} // namespace shiftlab
