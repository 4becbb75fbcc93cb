#pragma once

#include "core/base/Matrix.h"

#include <span>

// A ranking is by descending score, and ties go to the lower row.
namespace shiftlab {

/// What is known of one query. All three name database rows, and the lists ascend.
struct Judgement
{
    Index itself = -1; ///< Left out of its own ranking; -1 if it is not in the database.
    std::shared_ptr<const Indices> relevant; ///< Null if nothing is known. A class shares one.
    Indices junk;                            ///< Ranked, but neither a hit nor a miss.
};

enum class Relevancy { Unknown, Miss, Hit, Junk };

Relevancy relevancyOf(const Judgement &judgement, Index row);

/// The best `count` rows, best first, less the one to leave out.
Indices topRows(std::span<const double> scores, Index count, Index leftOut = -1);

/// Where the relevant rows come, from 0 and ascending, once the query and junk are dropped.
Indices hitPositions(std::span<const double> scores, const Judgement &judgement);

// These take positions, of which there is at least one, and give fractions.

/// The sum of trapezoids over recall, from precision 1: the Holidays and Oxford protocol.
double averagePrecision(const Indices &positions);

Index hitsWithin(const Indices &positions, Index k);

/// The precision at the hit that reaches each recall of 0, 1 / steps, ..., 1.
RowVector precisionByRecall(const Indices &positions, Index steps);

/// For each row that repeats an earlier one, that pair: (copy, first).
std::vector<std::pair<Index, Index>> repeatedRows(const Matrix &rows);

std::uint64_t hashOfRow(const Matrix &rows, Index row);

} // namespace shiftlab
