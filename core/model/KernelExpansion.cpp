#include "core/model/KernelExpansion.h"

#include "core/base/Threads.h"
#include "core/linalg/Products.h"
#include "core/linalg/RowKernels.h"
#include "core/linalg/Stages.h"

namespace shiftlab {

bool KernelExpansion::isWhole(Index inputs, Index outputs) const
{
    return landmarks && weights && landmarks->size() > 0 && weights->rows() == landmarks->rows()
           && weights->cols() == outputs && mapsWidths(features, inputs, landmarks->cols());
}

Matrix KernelExpansion::operator()(const MatrixView &rows, const std::stop_token &stop) const
{
    const FloatMatrix singleLandmarks = landmarks->cast<float>();
    const FloatMatrix singleWeights = weights->cast<float>();
    Matrix values(rows.rows(), weights->cols());
    const auto evaluate = [&](Index first, Index size) {
        const FloatMatrix mapped = features.inSinglePrecision(rows.middleRows(first, size));
        const FloatMatrix sums = laplaceKernel(mapped, singleLandmarks) * singleWeights;
        values.middleRows(first, size) = sums.cast<double>();
    };
    forEachBlock(rows.rows(), 256, evaluate, stop);
    return values;
}

FloatMatrix laplaceKernel(const FloatMatrix &a, const FloatMatrix &b)
{
    // Larger exponents would give denormal numbers, which are slow.
    constexpr float farthest = 40;
    FloatMatrix kernel(a.rows(), b.rows());
    setRowProducts(-2, a, b, kernel);
    const Eigen::RowVectorXf squaredLengths = b.rowwise().squaredNorm();
    for (Index i = 0; i < a.rows(); ++i)
        decayWithDistance(kernel.row(i), squaredLengths, a.row(i).squaredNorm(), farthest);
    return kernel;
}

} // namespace shiftlab
