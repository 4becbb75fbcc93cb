#pragma once

#include "core/data/readers/ArrayFile.h"

namespace shiftlab {

/// Shows the parts of each sparse matrix (data, indices, indptr and so on) as one array, which is
/// named after their group. SciPy's NPZ files and AnnData store sparse matrices this way.
std::unique_ptr<ArrayFile> withSparseMatrices(std::unique_ptr<ArrayFile> file);

} // namespace shiftlab
