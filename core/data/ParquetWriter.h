#pragma once

#include "core/data/Dataset.h"
#include "core/data/ExportList.h"

namespace shiftlab {

/// Writes a column for each list, and then the dataset's features under these headings.
extern "C" void shiftlabWriteParquet(const Dataset &dataset, const Strings &headings,
                                     const ExportLists &lists, const Path &path);

} // namespace shiftlab
