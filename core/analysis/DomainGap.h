#pragma once

#include "core/geometry/SpdDistances.h"

namespace shiftlab {

inline constexpr double defaultRidge = 0.01;

/// How far apart two domains' covariances are.
struct DomainGap
{
    SpdDistances distances;
    std::array<double, 2> ridges{}; ///< What was added to each diagonal.
    std::array<Index, 2> ranks{};   ///< Of the covariances before that.
};

/// The covariances divide by n - 1 and get `ridge` trace(C) / d added to their diagonals. Throws
/// an InputError if the widths differ or a covariance stays singular.
DomainGap domainGap(const MatrixView &source, const MatrixView &target, double ridge,
                    const std::stop_token &stop = {});

} // namespace shiftlab
