#pragma once

#include "core/data/readers/ArrayFile.h"

// AnnData keeps a matrix X, a table `obs` that describes its rows, and a table `var` that describes
// its columns, all in one HDF5 file.
namespace shiftlab {

bool isAnnData(ArrayFile &file);

/// The matrices and the columns of `obs`, which options may name.
Strings annDataFields(ArrayFile &file);

/// The features are X, or the layer or embedding that the options name. The labels, names and
/// domains come from `obs`.
Samples readAnnData(ArrayFile &file, const ReadOptions &options, const std::stop_token &stop);

} // namespace shiftlab
