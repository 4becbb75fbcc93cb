#pragma once

#include "core/data/Dataset.h"

namespace shiftlab {

/// The rows whose labels a trial reveals, counted from 0.
struct PublishedSplit
{
    Indices source;
    Indices target;
};

/// Whether the file's name holds SOURCE-TARGET, two words that are part of the datasets' names.
bool namesPair(const Path &file, const Dataset &source, const Dataset &target);

/// The trials in a MAT file whose cells `train.source` and `train.target` list rows from 1, or in
/// a folder's file that namesPair(). Throws an InputError if they do not fit the datasets.
std::vector<PublishedSplit> readPublishedSplits(const Path &fileOrFolder, const Dataset &source,
                                                const Dataset &target);

} // namespace shiftlab
