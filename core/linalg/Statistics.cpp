#include "core/linalg/Statistics.h"

#include "core/base/Error.h"
#include "core/base/Memory.h"
#include "core/base/Threads.h"
#include "core/linalg/Lanczos.h"
#include "core/linalg/Products.h"
#include "core/linalg/RowKernels.h"

#include <cmath>

namespace shiftlab {
namespace {

constexpr Index blockRows = 1024;

SymmetricEigen nonzeroEigen(Matrix symmetric, Index count, const std::stop_token &stop)
{
    const Index size = symmetric.rows();
    const auto times = [&](const Vector &v) -> Vector { return symmetric * v; };
    const bool fewOfMany = size > 256 && 16 * count < size;
    const SymmetricEigen eigen = fewOfMany ? lanczos(times, size, count, 1e-10, stop)
                                           : leadingEigen(std::move(symmetric), count);
    return eigen.leading(numericalRank(eigen.values));
}

} // namespace

Moments columnMoments(const MatrixView &rows, const Vector &factors)
{
    const Index n = rows.rows();
    if (n == 0)
        return {RowVector::Zero(rows.cols()), RowVector::Zero(rows.cols())};
    // The sums are of offsets from the first row, which makes a constant column's mean exact. That
    // row lies within the data's spread, so cancellation below loses at most a factor n.
    const auto factorOf = [&](Index row) { return factors.size() > 0 ? factors[row] : 1; };
    const RowVector origin = factorOf(0) * rows.row(0);
    const auto add = [&](Index first, Index size, Matrix &sums) {
        for (Index row = first; row < first + size; ++row)
            addOffsets(rows.row(row), factorOf(row), origin, sums.row(0), sums.row(1));
    };
    const Matrix sums = sumOverBlocks(n, blockRows, Matrix::Zero(2, rows.cols()), add);
    const RowVector offset = sums.row(0) / double(n);
    return {origin + offset, (sums.row(1) - sums.row(0).cwiseProduct(offset)).cwiseMax(0), n};
}

RowVector columnMeans(const MatrixView &rows)
{
    return columnMoments(rows).mean;
}

Matrix covariance(const MatrixView &rows, const std::stop_token &stop)
{
    const Index n = rows.rows();
    const Index d = rows.cols();
    requireMemory(8.0 * double(d) * double(d), fmt::format("a covariance of {} features", d));
    const RowVector mean = columnMeans(rows);
    const double scale = 1 / std::sqrt(double(std::max<Index>(n - 1, 1)));
    Matrix sum(d, d);
    // Matrix::Zero() leaves the pages untouched, and BLAS then faults on reading and on writing
    // each.
    sum.setZero();
    Matrix centred;
    for (Index first = 0; first < n; first += blockRows) {
        throwIfCancelled(stop);
        centred = (rows.middleRows(first, std::min(blockRows, n - first)).rowwise() - mean) * scale;
        addColumnProducts(centred, sum);
    }
    mirrorLower(sum);
    return sum;
}

void normaliseRows(Eigen::Ref<Matrix> rows)
{
    for (auto row : rows.rowwise()) {
        const double length = row.norm();
        if (length > 0)
            row *= 1 / length;
    }
}

void normaliseColumns(Matrix &columns)
{
    const RowVector lengths = columns.cwiseAbs2().colwise().sum().cwiseSqrt();
    columns.array().rowwise() /= lengths.array();
}

std::vector<Indices> rowsByClass(const Labels &labels, int classCount)
{
    std::vector<Indices> members(classCount);
    for (Index row = 0; row < std::ssize(labels); ++row) {
        if (labels[row] != noLabel)
            members[labels[row]].push_back(row);
    }
    return members;
}

Matrix classMeans(const MatrixView &rows, const Labels &labels, int classCount)
{
    // Each class's sum, with its size in a last column.
    const auto add = [&](Index first, Index size, Matrix &sums) {
        for (Index row = first; row < first + size; ++row) {
            if (labels[row] != noLabel) {
                sums.row(labels[row]).head(rows.cols()) += rows.row(row);
                ++sums(labels[row], rows.cols());
            }
        }
    };
    const Matrix sums = sumOverBlocks(std::ssize(labels), blockRows,
                                      Matrix::Zero(classCount, rows.cols() + 1), add);
    return sums.col(rows.cols()).cwiseMax(1).cwiseInverse().asDiagonal()
           * sums.leftCols(rows.cols());
}

Matrix PrincipalComponents::project(const MatrixView &rows) const
{
    Matrix coordinates(rows.rows(), axes.vectors.cols());
    forEachBlock(rows.rows(), blockRows, [&](Index first, Index size) {
        const Matrix centred = rows.middleRows(first, size).rowwise() - mean;
        coordinates.middleRows(first, size).noalias() = centred * axes.vectors;
    });
    return coordinates;
}

PrincipalComponents principalComponents(const MatrixView &rows, Index count,
                                        const std::stop_token &stop)
{
    const auto degrees = double(std::max<Index>(rows.rows() - 1, 1));
    const auto order = double(std::min(rows.rows(), rows.cols()));
    requireMemory(4 * 8 * order * order,
                  fmt::format("the principal components of {} x {}", rows.rows(), rows.cols()));

    const Moments moments = columnMoments(rows);
    PrincipalComponents components{.mean = moments.mean, .totalVariance = moments.totalVariance()};
    if (rows.rows() >= rows.cols()) {
        components.axes = nonzeroEigen(covariance(rows, stop), count, stop);
        return components;
    }
    // The Gram matrix is smaller. If X X' u = s u, then v = X'u / sqrt(s) satisfies X'X v = s v.
    const Matrix centred = rows.rowwise() - components.mean;
    const SymmetricEigen gram = nonzeroEigen(rowProducts(centred), count, stop);
    const Matrix weights = gram.vectors * gram.values.cwiseSqrt().cwiseInverse().asDiagonal();
    components.axes = {gram.values / degrees, centred.transpose() * weights};
    return components;
}

} // namespace shiftlab
