#pragma once

#include "core/model/KernelExpansion.h"

#include <optional>

namespace shiftlab {

/// Scores how unlike every known class a row is, by its squared distance d to the nearest
/// prototype: 1 / (1 + exp((threshold - d) / softness)).
struct Familiarity
{
    Transform features; ///< Into the prototypes' space.
    SharedMatrix prototypes;
    /// Added to d. It moves a row's distance towards those of the target rows around it.
    std::optional<KernelExpansion> correction;
    double threshold = 1;
    double softness = 1;

    bool isWhole(Index width) const;
    Vector distances(const MatrixView &rows, const std::stop_token &stop = {}) const;
    std::vector<float> unfamiliarity(const MatrixView &rows,
                                     const std::stop_token &stop = {}) const;
};

} // namespace shiftlab
