#pragma once

#include "core/base/Matrix.h"

#include <stop_token>

namespace shiftlab {

/// For each image x, the w that minimises, with c,
///     hinge(w.x + c) + mean_i hinge(-w.x_i - c) + lambda |w|^2,    hinge(t) = max(0, 1 - t).
struct ExemplarSvm
{
    SharedMatrix pool;
    double lambda = 0;

    RowVector weights(const RowVector &image, const std::stop_token &stop = {}) const;
};

} // namespace shiftlab
