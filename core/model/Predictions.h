#pragma once

#include "core/base/Matrix.h"

namespace shiftlab {

/// A sample whose unfamiliarity is above this looks like no known class.
inline constexpr float unfamiliarAbove = 0.5F;

/// What a classifier says of some rows.
struct Predictions
{
    /// Each row's most probable class. In an open set, noLabel for a row of no known class.
    Labels labels;
    FloatMatrix probabilities; ///< rows x classes. Each row sums to 1.
    /// From 0 to 1 for each row. Empty for a method that has no such score.
    std::vector<float> unfamiliarity;

    Index size() const { return std::ssize(labels); }
    float confidence(Index row) const { return probabilities.row(row).maxCoeff(); }
    /// With row i of these predictions in the place order[i].
    Predictions placedAt(const Indices &order) const;
    /// The estimated share of each class among the rows that have a label.
    RowVector classShares() const;
    /// Takes the label from each row that is of no known class.
    void rejectUnfamiliar();
};

/// Each row takes its most probable class.
Predictions predictionsFrom(const Matrix &probabilities);

/// For a method that gave only each row's label and its probability. The rest is spread evenly.
Predictions predictionsFrom(Labels labels, const std::vector<float> &confidence, int classCount);

/// The share of equal labels; 0 for none.
double agreement(const Labels &a, const Labels &b);

} // namespace shiftlab
