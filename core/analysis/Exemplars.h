#pragma once

#include "core/base/Matrix.h"

#include <stop_token>

namespace shiftlab {

/// Rows that stand for many others.
struct Exemplars
{
    Indices rows;   ///< In the order of their choice, so the most useful first.
    Labels nearest; ///< For every row, a place in `rows`; noLabel if a known row is nearer.
};

/// Greedy k-medoids. Each choice most lowers the weighted sum of every row's distance to its
/// nearest exemplar. The `known` rows count as exemplars from the start and are never chosen.
/// It holds all pairs' distances, so it is for a few thousand rows.
Exemplars chooseExemplars(const Matrix &rows, const Vector &weights, const Indices &known,
                          Index count, const std::stop_token &stop = {});

} // namespace shiftlab
