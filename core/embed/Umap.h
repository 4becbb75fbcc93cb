#pragma once

#include "core/base/Random.h"
#include "core/embed/Layout.h"
#include "core/linalg/Neighbours.h"

namespace shiftlab {

/// UMAP (McInnes, Healy and Melville 2018), with a minimum distance of 0.1. `start` is n x 2 or n x
/// 3, within about 1 of the origin. In an epoch each point sees the others where they stood at the
/// start of that epoch, so the number of threads cannot change the result.
Layout umap(const Neighbours &neighbours, const Matrix &start, Random &random,
            const StepObserver &observe);

} // namespace shiftlab
