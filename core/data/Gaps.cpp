#include "core/data/Gaps.h"

#include "core/base/Threads.h"
#include "core/platform/Processor.h"

#include <cmath>
#include <numeric>

namespace shiftlab {

namespace {

constexpr double gap = std::numeric_limits<double>::quiet_NaN();

Index rowsPerBlock(const Matrix &features)
{
    return 500'000 / std::max<Index>(features.cols(), 1) + 1;
}

SHIFTLAB_VECTORISED void countGaps(const double *rows, Index count, Index width,
                                   double *__restrict gaps)
{
    for (const double *row = rows; row < rows + count * width; row += width) {
        for (Index column = 0; column < width; ++column)
            gaps[column] += std::isfinite(row[column]) ? 0 : 1;
    }
}

SHIFTLAB_VECTORISED void fillGaps(double *rows, Index count, Index width,
                                  const double *__restrict filling)
{
    for (double *row = rows; row < rows + count * width; row += width) {
        for (Index column = 0; column < width; ++column) {
            if (!std::isfinite(row[column]))
                row[column] = filling[column];
        }
    }
}

/// What takes the place of each column's gaps. A category has no mean, so its gaps stay.
RowVector fillingOf(const Samples &samples, MissingValues policy)
{
    const Matrix &features = samples.features;
    if (policy == MissingValues::Keep)
        return RowVector::Constant(features.cols(), gap);
    RowVector sums = RowVector::Zero(features.cols());
    RowVector counts = sums;
    for (Index row = 0; policy == MissingValues::Mean && row < features.rows(); ++row) {
        const auto known = features.row(row).array().isFinite();
        sums += known.select(features.row(row), 0);
        counts += known.cast<double>().matrix();
    }
    RowVector filling = sums.cwiseQuotient(counts.cwiseMax(1));
    for (Index column = 0; column < std::ssize(samples.columns); ++column) {
        if (samples.columns[column].type != ColumnType::Number)
            filling[column] = gap;
    }
    return filling;
}

/// Returns how many gaps are left.
Index fill(Samples &samples, MissingValues policy, const Indices &gaps)
{
    Matrix &features = samples.features;
    const RowVector filling = fillingOf(samples, policy);
    forEachBlock(features.rows(), rowsPerBlock(features), [&](Index first, Index size) {
        fillGaps(features.row(first).data(), size, features.cols(), filling.data());
    });
    Index left = 0;
    for (Index column = 0; column < features.cols(); ++column)
        left += std::isnan(filling[column]) ? gaps[column] : 0;
    return left;
}

/// Returns how many rows it dropped.
Index dropRowsWithGaps(Samples &samples)
{
    const Index count = samples.features.rows();
    Indices wholeRows;
    for (Index row = 0; row < count; ++row) {
        if (samples.features.row(row).allFinite())
            wholeRows.push_back(row);
    }
    if (wholeRows.empty())
        throw InputError("every row has a missing value; try missing=keep");
    samples = samples.subset(wholeRows);
    return count - std::ssize(wholeRows);
}

[[noreturn]] void refuseFirstGap(const Matrix &features)
{
    const double *value = std::find_if_not(features.data(), features.data() + features.size(),
                                           [](double each) { return std::isfinite(each); });
    const auto [row, column] = std::div(value - features.data(), features.cols());
    throw missingValueError(fmt::format("row {}, column {}", row + 1, column + 1),
                            std::isnan(*value) ? "NaN" : "infinite");
}

} // namespace

Indices gapsByColumn(const Matrix &features)
{
    const Matrix gaps =
        sumOverBlocks(features.rows(), rowsPerBlock(features), Matrix::Zero(1, features.cols()),
                      [&](Index first, Index size, Matrix &sum) {
                          countGaps(features.row(first).data(), size, features.cols(), sum.data());
                      });
    return {gaps.data(), gaps.data() + gaps.size()};
}

Index handleMissingValues(Samples &samples, MissingValues policy)
{
    const Indices gaps = gapsByColumn(samples.features);
    const Index missing = std::reduce(gaps.begin(), gaps.end());
    if (missing == 0)
        return 0;
    if (policy == MissingValues::Refuse)
        refuseFirstGap(samples.features);

    std::string outcome = policy == MissingValues::Mean ? "set to the column's mean" : "set to 0";
    if (policy == MissingValues::Drop)
        outcome = counted(dropRowsWithGaps(samples), "row") + " dropped";
    else if (const Index left = fill(samples, policy, gaps); left == missing)
        outcome = "left for the model to fill";
    else if (left > 0)
        outcome += fmt::format(", but {} outside the columns of numbers left for the model", left);
    samples.notes.push_back(fmt::format("{}: {}", counted(missing, "missing value"), outcome));
    return missing;
}

InputError missingValueError(std::string_view place, std::string_view value)
{
    return InputError("{} is {}; correct it, or use missing=keep, drop, mean or zero", place,
                      value);
}

} // namespace shiftlab
