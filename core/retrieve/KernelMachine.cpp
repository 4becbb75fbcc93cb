#include "core/retrieve/KernelMachine.h"

#include "core/base/Memory.h"
#include "core/linalg/PivotedCholesky.h"
#include "core/linalg/Statistics.h"

namespace shiftlab {
namespace {

/// Past this, the n x n matrices take gigabytes, and factoring them takes minutes.
constexpr Index largestFullPool = 12000;

Index rankFor(const MachineOptions &options, Index poolSize)
{
    const bool full = options.rank == 0 || options.factorisation == Factorisation::Full;
    return full ? poolSize : std::min<Index>(options.rank, poolSize);
}

/// One over the scale of what gamma multiplies: the mean of |x - y|^2, or of |x|^2.
double gammaFor(KernelType type, const KernelRows &pool)
{
    const double meanSquare = pool.squaredLengths.mean();
    if (type != KernelType::Gaussian)
        return 1 / meanSquare;
    return double(pool.rows.rows()) / (2 * columnMoments(pool.rows).scatter.sum());
}

/// These two give the machine its landmarks and basis, and return B.
Matrix factorByPca(KernelMachine &machine, const KernelRows &pool, Index rank)
{
    const SymmetricEigen eigen = leadingEigen(machine.kernel.gram(pool), rank);
    rank = numericalRank(eigen.values);
    const Vector roots = eigen.values.head(rank).cwiseSqrt();
    machine.hasPivots = false;
    machine.landmarks = share(pool.rows);
    machine.basis = share(eigen.vectors.leftCols(rank) * roots.cwiseInverse().asDiagonal());
    return eigen.vectors.leftCols(rank) * roots.asDiagonal();
}

Matrix factorByPivots(KernelMachine &machine, const KernelRows &pool, Index rank, bool incomplete,
                      const Phase &phase)
{
    const Kernel &kernel = machine.kernel;
    const auto columnOf = [&](Index pivot, Index step) -> Vector {
        phase.report(0.9 * double(step) / double(rank));
        return kernel(pool.block(pivot, 1), pool).transpose();
    };
    auto [factor, pivots] = incomplete ? incompleteCholesky(kernel.diagonal(pool), rank, columnOf)
                                       : pivotedCholesky(kernel.gram(pool));
    machine.landmarks = share(pool.rows(pivots, Eigen::placeholders::all));
    machine.basis = share(factor(pivots, Eigen::placeholders::all));
    return std::move(factor);
}

/// The linear kernel takes the largest eigenvalue, as linear SLEM does. The others take the pool's
/// variance in the kernel's space, with what B leaves out, divided by the rank.
double lambdaFor(KernelType type, const Matrix &covariance, double totalVariance)
{
    if (type == KernelType::Linear)
        return leadingEigen(covariance, 1).values[0];
    return totalVariance / double(covariance.rows());
}

} // namespace

void MachineOptions::requireFeasible(Index poolSize) const
{
    const Index kept = rankFor(*this, poolSize);
    const bool square = kept == poolSize || factorisation == Factorisation::Pca;
    if (square && poolSize > largestFullPool) {
        throw InputError("a pool of {} is too large for full rank or kernel PCA, which take up to "
                         "{} (it would need {}); set a rank, such as 512, with the incomplete "
                         "factorisation",
                         poolSize, largestFullPool,
                         formatBytes(32 * double(poolSize) * double(poolSize)));
    }
    requireMemory(32 * double(poolSize) * double(square ? poolSize : kept), "factoring the pool");
}

Matrix KernelMachine::coordinates(const MatrixView &rows) const
{
    kernel.requireValid(rows, "an image");
    Matrix values = kernel({rows, rows.rowwise().squaredNorm()},
                           {*landmarks, landmarks->rowwise().squaredNorm()});
    if (!hasPivots)
        return values * *basis;
    basis->transpose().triangularView<Eigen::Upper>().solveInPlace<Eigen::OnTheRight>(values);
    return values;
}

Matrix KernelMachine::weights(const MatrixView &coordinates) const
{
    return Matrix(coordinates.rowwise() - mean->row(0)) * *inverse;
}

KernelMachine fitKernelMachine(const MatrixView &pool, const MachineOptions &options,
                               const Phase &phase)
{
    options.requireFeasible(pool.rows());
    const Vector squaredLengths = pool.rowwise().squaredNorm();
    const KernelRows rows{pool, squaredLengths};
    KernelMachine machine{.kernel = {options.kernel, options.gamma}};
    machine.kernel.requireValid(pool, "the pool");
    if (options.gamma == 0)
        machine.kernel.gamma = gammaFor(options.kernel, rows);

    const Index rank = rankFor(options, pool.rows());
    const bool incomplete =
        options.factorisation == Factorisation::Incomplete || rank < pool.rows();
    Matrix factor = options.factorisation == Factorisation::Pca
                        ? factorByPca(machine, rows, rank)
                        : factorByPivots(machine, rows, rank, incomplete, phase);
    phase.report(0.9);
    if (factor.cols() == 0)
        throw InputError("every negative is zero, so there is nothing to tell an image from");

    const RowVector mean = columnMeans(factor);
    Matrix covariance = shiftlab::covariance(factor, phase.context.stop());
    covariance *= 1 - 1 / double(pool.rows());
    factor = {};
    phase.report(0.95);
    const double totalVariance = machine.kernel.diagonal(rows).mean() - mean.squaredNorm();
    machine.lambda =
        options.lambda > 0
            ? options.lambda
            : options.lambdaFactor * lambdaFor(options.kernel, covariance, totalVariance);
    covariance.diagonal().array() += machine.lambda;
    machine.mean = share(mean);
    machine.inverse = share(Cholesky(std::move(covariance)).inverse());
    return machine;
}

} // namespace shiftlab
