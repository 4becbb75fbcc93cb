#pragma once

#include "core/data/Samples.h"

namespace shiftlab {

/// The labels or names in a second file: a list with an entry on each line, a table's column,
/// one-hot rows, or a vector in a file of arrays. A table whose rows have the samples' names or
/// keys is put in the samples' order.
Strings readSideFile(const Path &path, FieldRole role, const Samples &samples,
                     const ReadOptions &options, const std::string &key = {});

/// The heading that the label file shares with a table, and that tells its rows apart. Empty if
/// there is none.
std::string findSharedKey(const Strings &header, const ReadOptions &options);

} // namespace shiftlab
