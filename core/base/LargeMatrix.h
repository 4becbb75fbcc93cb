#pragma once

#include "core/base/Matrix.h"

namespace shiftlab {

/// Asks the system to back this memory with huge pages, if there is enough of it.
void preferHugePages(void *memory, std::size_t bytes);

/// Not initialised. Filling a fresh matrix costs more in page faults than in writes, and huge pages
/// take most of that away.
template <typename Scalar = double>
MatrixOf<Scalar> largeMatrix(Index rows, Index columns)
{
    MatrixOf<Scalar> matrix(rows, columns);
    preferHugePages(matrix.data(), matrix.size() * sizeof(Scalar));
    return matrix;
}

} // namespace shiftlab
