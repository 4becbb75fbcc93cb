#pragma once

#include "core/adapt/baseline/SourceModel.h"

// The target's columns, against those that the source would have if its classes had other shares.
// Comparing under the target's own shares tells a shift from a changed balance.
namespace shiftlab {

/// Gives the columns of scaled target rows that mean and spread, and then limits their outliers.
Transform alignment(const SourceModel &source, const RowVector &shares, const Matrix &scaled);

/// The squared distance between the domains' means, over the source's total variance.
double relativeGap(const SourceModel &source, const RowVector &shares, const Matrix &embedded);

/// The target's variance along the directions between the source's classes, over the source's.
/// It is small if the target lacks the classes that lie apart.
double relativeClassSpread(const SourceModel &source, const Matrix &scaled);

} // namespace shiftlab
