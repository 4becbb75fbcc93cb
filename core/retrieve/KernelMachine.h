#pragma once

#include "core/retrieve/Kernel.h"
#include "core/retrieve/Phase.h"

namespace shiftlab {

enum class Factorisation {
    Automatic, ///< Full where the rank covers the pool, and otherwise Incomplete.
    Full,
    Incomplete,
    Pca,
};

constexpr auto choiceNames(Factorisation /*unused*/)
{
    return names("auto", "full", "incomplete", "pca");
}

struct MachineOptions
{
    KernelType kernel = KernelType::Gaussian;
    double lambda = 0; ///< 0 takes it from the pool, and so does a gamma of 0.
    double gamma = 0;
    int rank = 2048; ///< 0 is full.
    Factorisation factorisation = Factorisation::Automatic;
    double lambdaFactor = 1; ///< Multiplies a lambda that is taken from the pool.

    /// Throws an InputError if a pool of this size is too large for these options.
    void requireFeasible(Index poolSize) const;
};

/// Kernel SLEM for one pool, whose kernel matrix is B B', with B of n x r. With m the mean row of
/// B and G = B'B / n - m m' + lambda I, an image's classifier has the coordinates
///     b(x) = G^-1 (v(x) - m),    v(x) = B^+ k(pool, x)
/// in the span of B, and two classifiers have the product
///     s(x, y) = b(x).b(y) + (k(x, y) - v(x).v(y)) / lambda^2.
struct KernelMachine
{
    Kernel kernel;
    double lambda = 0;
    SharedMatrix landmarks; ///< l x d: the pivots or, for kernel PCA, the whole pool.
    SharedMatrix basis;     ///< The pivots' rows of B, a lower triangle; or else B^+', l x r.
    bool hasPivots = true;
    SharedMatrix mean;    ///< m, 1 x r
    SharedMatrix inverse; ///< G^-1

    Index rank() const { return mean->cols(); }

    /// v(x) for each row.
    Matrix coordinates(const MatrixView &rows) const;

    /// b(x), from v(x).
    Matrix weights(const MatrixView &coordinates) const;
};

KernelMachine fitKernelMachine(const MatrixView &pool, const MachineOptions &options,
                               const Phase &phase);

} // namespace shiftlab
