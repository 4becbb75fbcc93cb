#include "core/model/ColumnSummary.h"

namespace shiftlab {

ColumnSummary::ColumnSummary(const Matrix &cells)
    : counts(RowVector::Zero(cells.cols())),
      lowest(RowVector::Constant(cells.cols(), std::numeric_limits<double>::infinity())),
      highest(-lowest)
{
    // Sums about a value of each column lose no digits to a large offset.
    RowVector origin = RowVector::Zero(cells.cols());
    for (Index column = 0; column < cells.cols(); ++column) {
        const auto own = cells.col(column);
        const auto known =
            std::find_if(own.begin(), own.end(), [](double cell) { return !std::isnan(cell); });
        origin[column] = known == own.end() ? 0 : *known;
    }

    RowVector sums = counts;
    RowVector squares = counts;
    RowVector zeros = counts;
    for (Index row = 0; row < cells.rows(); ++row) {
        const double *values = cells.row(row).data();
#pragma omp simd
        for (Index column = 0; column < cells.cols(); ++column) {
            const bool isGap = std::isnan(values[column]);
            const double value = isGap ? origin[column] : values[column];
            const double offset = value - origin[column];
            counts[column] += isGap ? 0 : 1;
            sums[column] += offset;
            squares[column] += offset * offset;
            zeros[column] += value == 0 ? 1 : 0;
            lowest[column] = std::min(lowest[column], value);
            highest[column] = std::max(highest[column], value);
        }
    }
    const Eigen::Array<double, 1, Eigen::Dynamic> divisors = counts.cwiseMax(1);
    const RowVector meanOffsets = sums.array() / divisors;
    means = origin + meanOffsets;
    spreads = (squares.array() / divisors - meanOffsets.array().square()).max(0).sqrt();
    zeroShare = zeros.sum() / double(cells.size());
}

} // namespace shiftlab
