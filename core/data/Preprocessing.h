#pragma once

#include "core/linalg/Transform.h"

namespace shiftlab {

enum class Preprocessing {
    None,
    L2,          ///< Rows of length 1.
    Standardize, ///< Columns of mean 0 and variance 1 (dividing by n); a constant one becomes 0.
    Histogram,   ///< Rows that sum to 1, then Standardize.
    Hellinger,   ///< Rows that sum to 1, their square root, then Standardize.
};

constexpr auto choiceNames(Preprocessing /*unused*/)
{
    return names("none", "l2", "standardize", "histogram", "hellinger");
}

std::string_view describe(Preprocessing preprocessing);

struct Preprocessed
{
    Matrix rows;
    Transform transform; ///< Does the same to new rows of this domain.
};

/// Preprocesses one domain by its own statistics; the result's rows are in the given order.
Preprocessed preprocess(const Matrix &features, const Indices &order, Preprocessing preprocessing);

} // namespace shiftlab
