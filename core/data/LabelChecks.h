#pragma once

#include "core/data/Samples.h"

namespace shiftlab {

/// Takes away the labels that only mark a row as unlabelled: the one that `unlabelled=` names, or
/// else -1 beside classes that count upwards. It refuses a -1 that could also be a class.
void clearPlaceholderLabels(Samples &samples, const ReadOptions &options);

/// Refuses labels that are measurements, such as prices.
void requireClasses(const Samples &samples, const ReadOptions &options);

} // namespace shiftlab
