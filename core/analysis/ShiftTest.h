#pragma once

#include "core/adapt/TrainingView.h"

#include <stop_token>

namespace shiftlab {

/// Whether two sets of rows could be from one distribution, and how far apart they are.
struct ShiftTest
{
    /// How often a row's nearest neighbours tell which set it is from, in percent. 50 is chance.
    double separability = 50;
    /// How often a random division of the rows gives as large an energy distance.
    double pValue = 1;
    /// Of each set, the rows that are most like their own set and least like the other.
    Indices typicalOfFirst;
    Indices typicalOfSecond;
};

/// It takes equally many rows from the top of each, so they must be in random order. Every column
/// counts alike, whatever its unit.
ShiftTest testForShift(const MatrixView &first, const MatrixView &second,
                       const std::stop_token &stop = {});

/// The same for two domains. The result is kept in the target's memo.
ShiftTest testForShift(const Domain &source, const Domain &target, const std::stop_token &stop);

} // namespace shiftlab
