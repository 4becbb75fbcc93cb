#pragma once

#include "core/linalg/Decompositions.h"

#include <functional>
#include <stop_token>

namespace shiftlab {

using LinearOperator = std::function<Vector(const Vector &)>;

/// The `count` largest eigenpairs of a positive semidefinite size x size matrix known only by its
/// products, with residuals under `tolerance` times the largest eigenvalue.
SymmetricEigen lanczos(const LinearOperator &times, Index size, Index count, double tolerance,
                       const std::stop_token &stop = {});

} // namespace shiftlab
