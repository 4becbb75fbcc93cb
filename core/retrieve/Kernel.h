#pragma once

#include "core/base/Choice.h"
#include "core/base/Matrix.h"

namespace shiftlab {

enum class KernelType {
    Linear,       ///< t = x.y
    Polynomial,   ///< t + gamma t^2
    Gaussian,     ///< exp(-gamma |x - y|^2)
    Intersection, ///< sum of min(x_i, y_i)
    ChiSquared,   ///< sum of 2 x_i y_i / (x_i + y_i)
};

constexpr auto choiceNames(KernelType /*unused*/)
{
    return names("linear", "polynomial", "gaussian", "intersection", "chi-squared");
}

/// Rows with their squared lengths, so that a kernel need not read them twice.
struct KernelRows
{
    MatrixView rows;
    Eigen::Ref<const Vector> squaredLengths;

    KernelRows block(Index first, Index size) const
    {
        return {rows.middleRows(first, size), squaredLengths.segment(first, size)};
    }
};

struct Kernel
{
    KernelType type = KernelType::Linear;
    double gamma = 1;

    bool needsHistograms() const { return type >= KernelType::Intersection; }
    bool hasGamma() const { return type == KernelType::Polynomial || type == KernelType::Gaussian; }

    /// Throws an InputError that names `owner` and the place, if a histogram is negative.
    void requireValid(const MatrixView &rows, std::string_view owner) const;

    /// k(a_i, b_j), with a row for each of a's.
    Matrix operator()(const KernelRows &a, const KernelRows &b) const;

    /// k(a_i, a_j).
    Matrix gram(const KernelRows &a) const;

    /// k(a_i, a_i).
    Vector diagonal(const KernelRows &a) const;
};

} // namespace shiftlab
