#pragma once

#include "core/base/Matrix.h"

namespace shiftlab {

/// Temperature scaling: each probability is raised to a power, and each row is scaled to sum to 1
/// again. It changes no row's most probable class.
struct Calibration
{
    double power = 1; ///< One over the temperature.

    bool isWhole() const { return power > 0 && power <= 1e3; }
    Matrix operator()(const Matrix &probabilities) const;
};

/// The power under which held-out rows' labels are likeliest. The labels are smoothed as Platt
/// does, so that a few rows without an error do not pass for certainty.
Calibration fitCalibration(const Matrix &probabilities, const Labels &labels);

} // namespace shiftlab
