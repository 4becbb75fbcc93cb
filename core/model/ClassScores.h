#pragma once

#include "core/base/Matrix.h"

// Small steps on n x classes matrices of scores or probabilities.
namespace shiftlab {

/// exp(s) / sum(exp(s)) for each row s.
Matrix softmaxRows(Matrix scores);

/// Each row divided by its sum.
Matrix unitSumRows(Matrix weights);

/// The column of each row's largest value.
Labels bestClasses(const Matrix &scores);

/// A row with no label is all zeros.
Matrix oneHotRows(const Labels &labels, Index classCount);

/// The share of the labels that each class has.
RowVector labelShares(const Labels &labels, Index classCount);

/// The mean over rows of the largest probability.
double meanConfidence(const Matrix &probabilities);

/// The labels of the chosen rows, in that order.
Labels labelsAt(const Labels &labels, const Indices &rows);

} // namespace shiftlab
