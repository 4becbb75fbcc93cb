#include "core/linalg/Clusters.h"

#include "core/base/Threads.h"

#include <algorithm>
#include <limits>
#include <ranges>

namespace shiftlab {
namespace {

/// Each row's nearest centre. The centre c nearest to x has the largest closeness x.c - |c|^2 / 2.
struct Assignment
{
    Labels nearest;
    Vector closeness;

    /// Moves each of the `chosen` rows to the nearest `offered` centre, if that is closer than its
    /// own.
    void offer(const MatrixView &rows, const Indices &chosen, const Matrix &centres,
               const Indices &offered)
    {
        if (chosen.empty())
            return;
        using Eigen::placeholders::all;
        const Matrix candidates = centres(offered, all);
        const bool consecutive = chosen.back() - chosen.front() < std::ssize(chosen);
        Matrix scores =
            consecutive
                ? Matrix(rows.middleRows(chosen[0], std::ssize(chosen)) * candidates.transpose())
                : Matrix(rows(chosen, all)) * candidates.transpose();
        scores.rowwise() -= candidates.rowwise().squaredNorm().transpose().eval() / 2;
        for (const auto [i, row] : std::views::enumerate(chosen)) {
            Index best = 0;
            if (const double top = scores.row(i).maxCoeff(&best); top > closeness[row]) {
                closeness[row] = top;
                nearest[row] = int(offered[best]);
            }
        }
    }
};

} // namespace

Matrix clusterCentres(const MatrixView &rows, Matrix centres, const std::stop_token &stop,
                      int mostIterations)
{
    const Index width = rows.cols();
    const Indices every = std::views::iota(Index(0), centres.rows()) | std::ranges::to<Indices>();
    Indices moved = every;
    Assignment assignment{Labels(rows.rows(), noLabel), Vector(rows.rows())};

    // Two shortcuts keep late iterations cheap. A row whose centre has not moved is compared only
    // with the centres that have. And each cluster's sum, with its size in a last column, is
    // updated only by the rows that join or leave it.
    const auto reassign = [&](Index first, Index size, Matrix &change) {
        const Labels before(&assignment.nearest[first], &assignment.nearest[first] + size);
        Indices adrift;
        Indices settled;
        for (const auto [i, centre] : std::views::enumerate(before)) {
            const bool stayed = centre != noLabel && !std::ranges::binary_search(moved, centre);
            (stayed ? settled : adrift).push_back(first + i);
        }
        assignment.closeness(adrift).setConstant(-std::numeric_limits<double>::infinity());
        assignment.offer(rows, adrift, centres, every);
        assignment.offer(rows, settled, centres, moved);
        for (const auto [i, from] : std::views::enumerate(before)) {
            const int to = assignment.nearest[first + i];
            for (const auto &[centre, sign] : {std::pair{to, 1.0}, std::pair{from, -1.0}}) {
                if (to != from && centre != noLabel) {
                    change.row(centre).head(width) += sign * rows.row(first + i);
                    change(centre, width) += sign;
                }
            }
        }
    };
    const Matrix zero = Matrix::Zero(centres.rows(), width + 1);
    Matrix sums = zero;
    for (int iteration = 0; iteration < mostIterations && !moved.empty(); ++iteration) {
        const Matrix change = sumOverBlocks(rows.rows(), 256, zero, reassign, stop);
        sums += change;
        moved.clear();
        for (const Index c : every) {
            if (sums(c, width) > 0 && !change.row(c).isZero(0)) {
                centres.row(c) = sums.row(c).head(width) / sums(c, width);
                moved.push_back(c);
            }
        }
    }
    return centres;
}

} // namespace shiftlab
