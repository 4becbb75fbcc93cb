#include "core/retrieve/Kernel.h"

#include "core/base/Threads.h"
#include "core/linalg/Products.h"
#include "core/platform/Processor.h"

namespace shiftlab {
namespace {

SHIFTLAB_VECTORISED double intersection(const double *x, const double *y, Index width)
{
    double sum = 0;
#pragma omp simd reduction(+ : sum)
    for (Index i = 0; i < width; ++i)
        sum += x[i] < y[i] ? x[i] : y[i];
    return sum;
}

SHIFTLAB_VECTORISED double chiSquared(const double *x, const double *y, Index width)
{
    constexpr double tiny = std::numeric_limits<double>::min(); // Two empty bins give 0.
    double sum = 0;
#pragma omp simd reduction(+ : sum)
    for (Index i = 0; i < width; ++i)
        sum += 2 * x[i] * y[i] / (x[i] + y[i] + tiny);
    return sum;
}

Matrix histogramKernel(KernelType type, const MatrixView &a, const MatrixView &b)
{
    const auto kernel = type == KernelType::Intersection ? intersection : chiSquared;
    Matrix values(a.rows(), b.rows());
    forEachBlock(b.rows(), 32, [&](Index first, Index size) {
        for (Index i = 0; i < a.rows(); ++i) {
            for (Index j = first; j < first + size; ++j)
                values(i, j) = kernel(a.row(i).data(), b.row(j).data(), a.cols());
        }
    });
    return values;
}

/// Turns the products a_i.b_j into kernel values.
Matrix fromProducts(const Kernel &kernel, Matrix products, const KernelRows &a, const KernelRows &b)
{
    if (kernel.type == KernelType::Polynomial)
        products.array() += kernel.gamma * products.array().square();
    if (kernel.type != KernelType::Gaussian)
        return products;
    forEachBlock(products.rows(), 64, [&](Index first, Index size) {
        for (Index i = first; i < first + size; ++i) {
            auto row = products.row(i).array();
            const auto squaredDistances =
                a.squaredLengths[i] + b.squaredLengths.transpose().array() - 2 * row;
            // The cap keeps clear of subnormal numbers, which are slow to multiply.
            row = (-(kernel.gamma * squaredDistances).max(0).min(200)).exp();
        }
    });
    return products;
}

} // namespace

void Kernel::requireValid(const MatrixView &rows, std::string_view owner) const
{
    if (!needsHistograms() || rows.minCoeff() >= 0)
        return;
    Index row = 0;
    Index column = 0;
    const double value = rows.minCoeff(&row, &column);
    throw InputError("the {} kernel is for histograms, and {} has the negative value {:.3g} "
                     "(feature {}); use another kernel",
                     nameOf(type), owner, value, column + 1);
}

Matrix Kernel::operator()(const KernelRows &a, const KernelRows &b) const
{
    if (needsHistograms())
        return histogramKernel(type, a.rows, b.rows);
    return fromProducts(*this, a.rows * b.rows.transpose(), a, b);
}

Matrix Kernel::gram(const KernelRows &a) const
{
    return needsHistograms() ? (*this)(a, a) : fromProducts(*this, rowProducts(a.rows), a, a);
}

Vector Kernel::diagonal(const KernelRows &a) const
{
    if (needsHistograms())
        return a.rows.rowwise().sum();
    if (type == KernelType::Gaussian)
        return Vector::Ones(a.rows.rows());
    const double weight = type == KernelType::Polynomial ? gamma : 0;
    return a.squaredLengths + weight * a.squaredLengths.cwiseAbs2();
}

} // namespace shiftlab
