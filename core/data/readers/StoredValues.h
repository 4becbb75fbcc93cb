#pragma once

#include "core/base/Matrix.h"

#include <stop_token>

namespace shiftlab {

/// Numbers as a file holds them, row after row, at any alignment.
struct StoredValues
{
    const void *data = nullptr;
    char kind = 'f'; ///< f, i or u as in NumPy, or b for bfloat16.
    std::size_t itemSize = 8;
    bool bigEndian = false;

    /// The `rows` x `columns` matrix, or its transpose.
    Matrix converted(Index rows, Index columns, bool transposed,
                     const std::stop_token &stop = {}) const;
};

} // namespace shiftlab
