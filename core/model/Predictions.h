#pragma once

#include "core/base/Matrix.h"

namespace shiftlab {

/// What a classifier says of some rows.
struct Predictions
{
    Labels labels;             ///< Each row's most probable class.
    FloatMatrix probabilities; ///< rows x classes. Each row sums to 1.

    Index size() const { return std::ssize(labels); }
    float confidence(Index row) const { return probabilities.row(row).maxCoeff(); }
    /// With row i of these predictions in the place order[i].
    Predictions placedAt(const Indices &order) const;
};

/// For a method that gave only each row's label and its probability. The rest is spread evenly.
Predictions predictionsFrom(Labels labels, const std::vector<float> &confidence, int classCount);

/// The share of equal labels; 0 for none.
double agreement(const Labels &a, const Labels &b);

} // namespace shiftlab
