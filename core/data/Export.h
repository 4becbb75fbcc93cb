#pragma once

#include "core/base/RunContext.h"
#include "core/data/Dataset.h"

namespace shiftlab {

/// Throws an InputError unless `path` can be written and ends in .npz, .mat or .csv.
void requireExportPath(const Path &path);

/// Writes the features, and the labels, names, query marks and columns where the dataset has them,
/// in the format of the extension. Values that are all exact in single precision are stored so. The
/// file reads back as the same dataset.
void exportDataset(const Dataset &dataset, const Path &path, RunContext &context);

} // namespace shiftlab
