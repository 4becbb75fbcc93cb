#pragma once

#include "core/model/ColumnEncoder.h"

namespace shiftlab {

/// How one column's values differ between the source and the target.
struct ColumnChange
{
    std::string name;
    /// From 0 to 1: the Kolmogorov-Smirnov statistic, or the largest change in the share of a
    /// category or of the gaps.
    double distance = 0;
    std::string summary; ///< "median 54 → 61".
    // Both distributions, as shares of the same bins.
    Strings bins;
    std::vector<double> source;
    std::vector<double> target;
    bool isCategory = false; ///< Its bins are then values, and otherwise equal intervals.
};

/// The columns that differ by more than chance would make any of them differ in one try of a
/// hundred, the most changed first. The encoders must be those of one Encoding.
std::vector<ColumnChange> changedColumns(const Dataset &source, const ColumnEncoder &sourceColumns,
                                         const Dataset &target, const ColumnEncoder &targetColumns);

} // namespace shiftlab
