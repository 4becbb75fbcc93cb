#include "core/linalg/Statistics.h"

#include "core/base/Error.h"
#include "core/base/Memory.h"
#include "core/base/Threads.h"
#include "core/linalg/Lanczos.h"
#include "core/linalg/Products.h"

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
    const Index rank = numericalRank(eigen.values);
    return {eigen.values.head(rank), eigen.vectors.leftCols(rank)};
}

} // namespace

RowVector columnMeans(const MatrixView &rows)
{
    if (rows.rows() == 0)
        return RowVector::Zero(rows.cols());
    // Summing offsets from the first row makes a constant column's mean exact.
    RowVector offsets = RowVector::Zero(rows.cols());
    for (const auto &row : rows.rowwise())
        offsets += row - rows.row(0);
    return rows.row(0) + offsets / double(rows.rows());
}

RowVector columnScatter(const MatrixView &rows, const RowVector &mean)
{
    RowVector scatter = RowVector::Zero(rows.cols());
    for (const auto &row : rows.rowwise())
        scatter += (row - mean).cwiseAbs2();
    return scatter;
}

Matrix covariance(const MatrixView &rows, const std::stop_token &stop)
{
    const Index n = rows.rows();
    const Index d = rows.cols();
    requireMemory(8.0 * double(d) * double(d), fmt::format("a covariance of {} features", d));
    const RowVector mean = columnMeans(rows);
    const double scale = 1 / std::sqrt(double(std::max<Index>(n - 1, 1)));
    Matrix sum = Matrix::Zero(d, d);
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
    const std::vector<Indices> members = rowsByClass(labels, classCount);
    Matrix means = Matrix::Zero(classCount, rows.cols());
    for (int label = 0; label < classCount; ++label) {
        for (const Index row : members[label])
            means.row(label) += rows.row(row) / double(members[label].size());
    }
    return means;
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

    PrincipalComponents components{.mean = columnMeans(rows)};
    components.totalVariance = columnScatter(rows, components.mean).sum() / degrees;
    if (rows.rows() >= rows.cols()) {
        components.axes = nonzeroEigen(covariance(rows, stop), count, stop);
        return components;
    }
    // X X' u = s u gives X'X v = s v for v = X'u / sqrt(s).
    const Matrix centred = rows.rowwise() - components.mean;
    const SymmetricEigen gram = nonzeroEigen(rowProducts(centred), count, stop);
    const Matrix weights = gram.vectors * gram.values.cwiseSqrt().cwiseInverse().asDiagonal();
    components.axes = {gram.values / degrees, centred.transpose() * weights};
    return components;
}

} // namespace shiftlab
