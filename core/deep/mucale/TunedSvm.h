#pragma once

#include "core/base/Matrix.h"

#include <stop_token>

namespace shiftlab {

/// What one-against-all SVMs learn from.
struct SvmLabels
{
    Labels labels;  ///< Each row's class, or the number of its set of classes.
    Matrix members; ///< For sets, rows x classes: 1 where the row has the class, and else 0.

    bool areSets() const { return members.size() > 0; }
    SvmLabels subset(const Indices &rows) const;
};

struct TunedSvm
{
    double cost = 0; ///< A value for ClassifierOptions::cost.
    /// In cross-validation: 1 for each row that was right, or for sets each class's average
    /// precision.
    Vector merits;

    /// Whether the mean gain in merit is over two standard errors.
    bool clearlyBeats(const TunedSvm &other) const;
};

/// The cost that does best in stratified cross-validation. The rows must be in no meaningful order.
TunedSvm tunedSvm(const Matrix &rows, const SvmLabels &labels, const std::stop_token &stop);

/// For each class that some row has, the mean of the precisions at its rows in the ranking by
/// score. Rows that tie share the precision at the last of them.
Vector classPrecisions(const Matrix &scores, const Matrix &members);

} // namespace shiftlab
