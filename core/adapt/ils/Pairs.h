#pragma once

#include "core/base/Random.h"

namespace shiftlab {

/// Two labelled rows.
struct Pair
{
    Index first = 0;
    Index second = 0;
    double sign = 1; ///< +1 within a class, -1 across classes.
};

/// Up to `most` different same-class pairs and as many others, uniformly and without listing all
/// n^2. If no class has two rows, there are only the others.
std::vector<Pair> samplePairs(const Labels &labels, int classCount, Index most, Random &random);

/// Renumbers the pairs' rows as positions in the result: the rows that they use, ascending.
Indices keepPairedRows(std::vector<Pair> &pairs);

/// A row for each pair: first - second.
Matrix pairDifferences(const Matrix &rows, const std::vector<Pair> &pairs);

} // namespace shiftlab
