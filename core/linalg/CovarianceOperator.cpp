#include "core/linalg/CovarianceOperator.h"

#include "core/base/Error.h"
#include "core/base/Memory.h"
#include "core/base/Threads.h"
#include "core/linalg/Lanczos.h"
#include "core/linalg/Products.h"
#include "core/linalg/RoughMap.h"
#include "core/linalg/RowKernels.h"

#include <cmath>

namespace shiftlab {
namespace {

/// Eigenvalues below this share of the largest are lost in single precision's rounding.
constexpr double resolution = 1e-6;

bool fewRows(Index rows, Index width)
{
    return 3 * rows < 2 * width;
}

FloatMatrix zeroSquare(Index size)
{
    requireMemory(16 * double(size) * double(size), fmt::format("a covariance of order {}", size));
    return FloatMatrix(size, size).setZero();
}

SymmetricEigen leadingPairs(const FloatMatrix &symmetric, Index count, const std::stop_token &stop)
{
    const Index size = symmetric.rows();
    const auto times = [&](const Vector &v) -> Vector {
        return Eigen::VectorXf(symmetric * Eigen::VectorXf(v.cast<float>())).cast<double>();
    };
    if (10 * count < size || size <= 128) {
        const SymmetricEigen eigen = size <= 128 ? symmetricEigen(symmetric.cast<double>())
                                                 : lanczos(times, size, count, resolution, stop);
        return eigen.leading(std::min(count, numericalRank(eigen.values, resolution)));
    }
    // This solver's own rounding grows with the size.
    const SymmetricEigen eigen = roughEigen(symmetric);
    const double tolerance = resolution * std::sqrt(double(size)) / 5;
    return eigen.leading(std::min(count, numericalRank(eigen.values, tolerance)));
}

/// The leading eigenpairs of F'F, from the smaller Gram matrix F F'. If F F' u = s u, then v = F'u
/// / sqrt(s) satisfies F'F v = s v.
SymmetricEigen leadingPairsByGram(const FloatMatrix &rows, Index count, const std::stop_token &stop)
{
    constexpr Index blockColumns = 1024;
    FloatMatrix gram = zeroSquare(rows.rows());
    for (Index first = 0; first < rows.cols(); first += blockColumns) {
        throwIfCancelled(stop);
        addRowProducts(rows.middleCols(first, std::min(blockColumns, rows.cols() - first)), gram);
    }
    mirrorLower(gram);
    SymmetricEigen eigen = leadingPairs(gram, count, stop);
    const FloatMatrix weights =
        (eigen.vectors * eigen.values.cwiseSqrt().cwiseInverse().asDiagonal()).cast<float>();
    eigen.vectors = FloatMatrix(rows.transpose() * weights).cast<double>();

    // An eigenvalue that is only rounding gives a vector far shorter than 1.
    const RowVector squaredLengths = eigen.vectors.cwiseAbs2().colwise().sum();
    const auto noise = std::ranges::find_if(squaredLengths, [](double x) { return x < 0.5; });
    eigen = eigen.leading(noise - squaredLengths.begin());
    orthonormalise(eigen.vectors);
    return eigen;
}

} // namespace

CovarianceOperator::CovarianceOperator(const MatrixView &rows, const Moments &moments,
                                       const Vector &factors, const std::stop_token &stop)
    : m_holdsRows(fewRows(rows.rows(), rows.cols())), m_scale(moments.totalVariance())
{
    // The rows are scaled to a total variance of 1, so that single precision holds them whatever
    // their unit. A variance that is only rounding error counts as 0.
    const bool varies = m_scale > 1e-28 * moments.mean.squaredNorm();
    const double shrink = varies ? 1 / std::sqrt(moments.scatter.sum()) : 0;
    const auto centre = [&](Index start, Eigen::Ref<FloatMatrix> centred) {
        forEachBlock(centred.rows(), 64, [&](Index first, Index size) {
            for (Index i = first; i < first + size; ++i) {
                roundOffsets(rows.row(start + i), factors.size() > 0 ? factors[start + i] : 1,
                             moments.mean, shrink, centred.row(i));
            }
        });
    };
    if (m_holdsRows) {
        m_values = FloatMatrix(rows.rows(), rows.cols());
        centre(0, m_values);
        return;
    }
    m_values = zeroSquare(rows.cols());
    FloatMatrix buffer(std::min<Index>(rows.rows(), 640), rows.cols());
    for (Index first = 0; first < rows.rows(); first += buffer.rows()) {
        throwIfCancelled(stop);
        auto block = buffer.topRows(std::min(buffer.rows(), rows.rows() - first));
        centre(first, block);
        addColumnProducts(block, m_values);
    }
    mirrorLower(m_values);
}

CovarianceOperator CovarianceOperator::sum(double a, const CovarianceOperator &first, double b,
                                           const CovarianceOperator &second, const RowVector &v)
{
    CovarianceOperator total;
    total.m_scale = std::max(a * first.m_scale + b * second.m_scale + v.squaredNorm(), 1e-28);
    const std::array parts{std::pair{a, &first}, std::pair{b, &second}};
    Index rowCount = 1;
    for (const auto &[weight, part] : parts)
        rowCount += part->m_holdsRows ? part->m_values.rows() : 0;
    total.m_holdsRows = first.m_holdsRows && second.m_holdsRows && fewRows(rowCount, v.size());
    if (!total.m_holdsRows)
        total.m_values = zeroSquare(v.size());

    FloatMatrix rows(rowCount, v.size());
    rows.row(--rowCount) = (v / std::sqrt(total.m_scale)).cast<float>();
    for (const auto &[weight, part] : parts) {
        const auto share = float(weight * part->m_scale / total.m_scale);
        const FloatMatrix &values = part->m_values;
        if (part->m_holdsRows)
            rows.middleRows(rowCount -= values.rows(), values.rows()) = std::sqrt(share) * values;
        else
            total.m_values += share * values;
    }
    if (total.m_holdsRows) {
        total.m_values = std::move(rows);
    } else {
        addColumnProducts(rows, total.m_values);
        mirrorLower(total.m_values);
    }
    return total;
}

Matrix CovarianceOperator::times(const MatrixView &w) const
{
    const FloatMatrix single = w.cast<float>();
    FloatMatrix product = m_values * single;
    if (m_holdsRows)
        product = m_values.transpose() * product;
    return widened(product, m_scale);
}

SymmetricEigen CovarianceOperator::axes(Index count, const std::stop_token &stop) const
{
    SymmetricEigen eigen = (m_holdsRows ? leadingPairsByGram : leadingPairs)(m_values, count, stop);
    eigen.values *= m_scale;
    return eigen;
}

PrincipalComponents quickComponents(const MatrixView &rows, Index count, double ridge,
                                    const std::stop_token &stop)
{
    constexpr double fairShare = 1000 * resolution;
    if (rows.size() >= leastRoughSize) {
        const Moments moments = columnMoments(rows);
        PrincipalComponents rough{moments.mean,
                                  CovarianceOperator(rows, moments, {}, stop).axes(count, stop),
                                  moments.totalVariance()};
        const Vector &variances = rough.axes.values;
        const bool allFound = variances.size() == std::min({count, rows.rows() - 1, rows.cols()});
        const double least = ridge * rough.totalVariance / double(rows.cols())
                             + (allFound && count > 0 ? variances.tail(1).sum() : 0);
        if (variances.size() > 0 && least >= fairShare * variances[0])
            return rough;
    }
    return principalComponents(rows, count, stop);
}

} // namespace shiftlab
