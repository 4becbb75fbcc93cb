#pragma once

#include "core/linalg/Decompositions.h"

#include <functional>
#include <stop_token>

namespace shiftlab {

using LinearOperator = std::function<Vector(const Vector &)>;

/// Lanczos iteration. It finds the `count` largest eigenpairs of a positive semidefinite matrix A
/// of order `size`, given only times(v) = A v. It stops when each residual |A v - value v| is under
/// `tolerance` times the largest eigenvalue.
SymmetricEigen lanczos(const LinearOperator &times, Index size, Index count, double tolerance,
                       const std::stop_token &stop = {});

} // namespace shiftlab
