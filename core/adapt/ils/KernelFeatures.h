#pragma once

#include "core/adapt/ils/IlsTrainer.h"

namespace shiftlab {

/// Maps each domain to Nystrom features of a Gaussian kernel, on which linear ILS is kernel ILS.
/// A row is first centred and scaled so that its domain has a total variance of 1. With landmarks
/// l_j drawn from both domains and K their kernel matrix, it then becomes
///
///     K^-1/2 [exp(-gamma |x - l_j|^2 / 2)]_j
///
/// up to a positive factor, which ILS removes when it scales rows to length 1. With a separate
/// start, each domain has landmarks of its own.
DomainMaps kernelFeatures(const TrainingView &view, const IlsOptions &options, RunContext &context);

} // namespace shiftlab
