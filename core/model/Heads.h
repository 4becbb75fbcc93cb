#pragma once

#include "core/model/Predictions.h"

#include <stop_token>
#include <variant>

namespace shiftlab {

// A head turns rows of a latent space into class probabilities. Each is plain data, and has
//     width()     of the rows that it takes,
//     isWhole()   whether its parts fit each other, which a damaged session's may not,
//     predict().

/// Takes the class of the nearest labelled row. Half of the probability goes to that class, and
/// the five nearest rows share the other half by their closeness.
struct NearestHead
{
    SharedMatrix rows; ///< Of length 1 if `byCosine`.
    Labels labels;
    bool byCosine = false;

    Index width() const { return rows->cols(); }
    bool isWhole(int classCount) const;
    Predictions predict(const MatrixView &queries, int classCount,
                        const std::stop_token &stop) const;
};

/// The softmax of linear scores.
struct LinearHead
{
    SharedMatrix weights; ///< A row for each of `classes`, with the bias last.
    Labels classes;

    Index width() const { return weights->cols() - 1; }
    bool isWhole(int classCount) const;
    Predictions predict(const MatrixView &queries, int classCount,
                        const std::stop_token &stop) const;
};

using Head = std::variant<NearestHead, LinearHead>;

} // namespace shiftlab
