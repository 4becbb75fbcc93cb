#pragma once

#include "core/linalg/Transform.h"

namespace shiftlab {

enum class Preprocessing {
    Automatic, ///< One scale for both domains, if the columns are in different units.
    None,
    L2,          ///< Rows of length 1.
    Standardize, ///< Columns of mean 0 and variance 1 (dividing by n); a constant one becomes 0.
    Histogram,   ///< Rows that sum to 1, then Standardize.
    Hellinger,   ///< Rows that sum to 1, their square root, then Standardize.
};

constexpr auto choiceNames(Preprocessing /*unused*/)
{
    return names("auto", "none", "l2", "standardize", "histogram", "hellinger");
}

std::string_view describe(Preprocessing preprocessing);

struct Preprocessed
{
    Matrix rows;
    Transform transform; ///< Does the same to new rows of this domain.
};

/// Preprocesses one domain, and returns its rows in the given order. `commonScale` is what
/// Automatic does; the other choices use the domain's own statistics.
Preprocessed preprocess(const Matrix &features, const Indices &order, Preprocessing preprocessing,
                        const Transform &commonScale);

} // namespace shiftlab
