#include "core/linalg/RowKernels.h"

#include "core/platform/Processor.h"
#include "core/platform/VectorMaths.h"

#include <cmath>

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

SHIFTLAB_VECTORISED Matrix widened(const FloatMatrix &x, double factor)
{
    Matrix wide(x.rows(), x.cols());
    std::transform(x.data(), x.data() + x.size(), wide.data(),
                   [=](float value) { return factor * value; });
    return wide;
}

SHIFTLAB_VECTORISED FloatMatrix narrowed(const Matrix &x, double scale)
{
    FloatMatrix narrow(x.rows(), x.cols());
    // Adding and subtracting turns tiny values into 0: subnormal numbers are slow.
    std::transform(
        x.data(), x.data() + x.size(), narrow.data(),
        [factor = 1 / scale](double value) { return float(value * factor + 1e-6 - 1e-6); });
    return narrow;
}

SHIFTLAB_VECTORISED double largestMagnitude(const Matrix &x)
{
    const double *values = x.data();
    const Index count = x.size();
    double top = 0;
#pragma omp simd reduction(max : top)
    for (Index i = 0; i < count; ++i)
        top = std::abs(values[i]) > top ? std::abs(values[i]) : top;
    return top;
}

SHIFTLAB_VECTORISED void setRoughExponentials(const RowView &x,
                                              Eigen::Ref<Eigen::RowVectorXf> rounded)
{
    constexpr float least = -60;
    const double *from = x.data();
    float *to = rounded.data();
    const Index width = x.size();
    double top = from[0];
#pragma omp simd reduction(max : top)
    for (Index i = 0; i < width; ++i)
        top = from[i] > top ? from[i] : top;
#pragma omp simd
    for (Index i = 0; i < width; ++i) {
        const auto exponent = float(from[i] - top);
        to[i] = exponent < least ? least : exponent;
    }
    exponentiate(to, width);
}

SHIFTLAB_VECTORISED void decayWithDistance(Eigen::Ref<Eigen::RowVectorXf> values,
                                           const Eigen::RowVectorXf &offsets, float offset,
                                           float farthest)
{
    float *own = values.data();
    const float *added = offsets.data();
    const Index width = values.size();
#pragma omp simd
    for (Index i = 0; i < width; ++i)
        own[i] = std::min(std::max(own[i] + added[i] + offset, 0.0F), farthest * farthest);
#pragma omp simd
    for (Index i = 0; i < width; ++i)
        own[i] = -std::sqrt(own[i]);
    exponentiate(own, width);
}

} // namespace shiftlab
