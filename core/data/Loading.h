#pragma once

#include "core/base/RunContext.h"
#include "core/data/Dataset.h"

namespace shiftlab {

/// Reads `FILE`, `FILE:FEATURES,LABELS` or `FILE:key=value,key=value`.
DatasetOrigin parseDatasetArgument(std::string_view argument);

/// Every failure is an InputError that starts with the path.
Dataset loadDataset(const DatasetOrigin &origin, RunContext &context);

} // namespace shiftlab
