#include "core/linalg/RowKernels.h"

#include "core/platform/Processor.h"

namespace shiftlab {

SHIFTLAB_VECTORISED double squaredDistance(const RowView &x, const RowView &y)
{
    const double *first = x.data();
    const double *second = y.data();
    const Index width = x.size();
    double sum = 0;
#pragma omp simd reduction(+ : sum)
    for (Index i = 0; i < width; ++i)
        sum += (first[i] - second[i]) * (first[i] - second[i]);
    return sum;
}

SHIFTLAB_VECTORISED void addOffsets(const RowView &x, double factor, const RowView &origin,
                                    Eigen::Ref<RowVector> sums, Eigen::Ref<RowVector> squares)
{
    for (Index i = 0; i < x.size(); ++i) {
        const double offset = factor * x[i] - origin[i];
        sums[i] += offset;
        squares[i] += offset * offset;
    }
}

SHIFTLAB_VECTORISED void roundOffsets(const RowView &x, double factor, const RowView &origin,
                                      double scale, Eigen::Ref<Eigen::RowVectorXf> rounded)
{
    for (Index i = 0; i < x.size(); ++i)
        rounded[i] = float((factor * x[i] - origin[i]) * scale);
}

} // namespace shiftlab
