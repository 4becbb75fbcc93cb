#pragma once

#include "core/linalg/Transform.h"

namespace shiftlab {

/// The function x -> sum over j of exp(-|f(x) - l_j|) w_j, for a map f and landmarks l_j.
struct KernelExpansion
{
    Transform features;     ///< f. It should put unrelated rows about 1 apart.
    SharedMatrix landmarks; ///< m x the width of f.
    SharedMatrix weights;   ///< m x outputs.

    bool isWhole(Index inputs, Index outputs) const;
    /// n x outputs.
    Matrix operator()(const MatrixView &rows, const std::stop_token &stop = {}) const;
};

/// exp(-|a_i - b_j|) for each row of `a` and of `b`, in single precision.
FloatMatrix laplaceKernel(const FloatMatrix &a, const FloatMatrix &b);

} // namespace shiftlab
