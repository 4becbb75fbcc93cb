#include "core/model/ColumnSummary.h"

#include "core/platform/Processor.h"

namespace shiftlab {
namespace {

/// Each has a value for every column.
struct Totals
{
    double *counts;
    double *sums;
    double *squares;
    double *zeros;
    double *lowest;
    double *highest;
};

SHIFTLAB_VECTORISED void addRows(const Matrix &cells, const double *origin, Totals totals)
{
    const Index width = cells.cols();
    for (Index row = 0; row < cells.rows(); ++row) {
        const double *values = cells.data() + row * width;
#pragma omp simd
        for (Index column = 0; column < width; ++column) {
            const double cell = values[column];
            const double base = origin[column];
            const double lowest = totals.lowest[column];
            const double highest = totals.highest[column];
            const double value = std::isnan(cell) ? base : cell;
            totals.counts[column] += std::isnan(cell) ? 0 : 1;
            totals.sums[column] += value - base;
            totals.squares[column] += (value - base) * (value - base);
            totals.zeros[column] += value == 0 ? 1 : 0;
            totals.lowest[column] = value < lowest ? value : lowest;
            totals.highest[column] = value > highest ? value : highest;
        }
    }
}

} // namespace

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
    addRows(
        cells, origin.data(),
        {counts.data(), sums.data(), squares.data(), zeros.data(), lowest.data(), highest.data()});
    const Eigen::Array<double, 1, Eigen::Dynamic> divisors = counts.cwiseMax(1);
    const RowVector meanOffsets = sums.array() / divisors;
    means = origin + meanOffsets;
    spreads = (squares.array() / divisors - meanOffsets.array().square()).max(0).sqrt();
    zeroShare = zeros.sum() / double(cells.size());
}

} // namespace shiftlab
