#pragma once

#include "core/data/Dataset.h"

namespace shiftlab {

/// The rows whose labels a trial reveals, counted from 0.
struct PublishedSplit
{
    Indices source;
    Indices target;
};

/// The trials in a MAT file whose cells `train.source` and `train.target` list rows from 1, as
/// Saenko et al. and Gong et al. published them. In a folder, the file is the one whose name holds
/// SOURCE-TARGET, two words that are part of the datasets' names. Throws an InputError if the
/// splits do not fit the datasets.
std::vector<PublishedSplit> readPublishedSplits(const Path &fileOrFolder, const Dataset &source,
                                                const Dataset &target);

} // namespace shiftlab
