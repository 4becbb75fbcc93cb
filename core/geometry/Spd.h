#pragma once

#include "core/linalg/Decompositions.h"

#include <optional>

// Functions of symmetric positive definite matrices.
namespace shiftlab {

/// C + ridge (trace(C) / d) I. The ridge is a share of the mean variance, so it suits any unit.
Matrix withRidge(Matrix covariance, double ridge);

Matrix spdPower(const Matrix &spd, double exponent);
Matrix spdLogarithm(const SymmetricEigen &eigen);
Matrix symmetricExponential(const Matrix &symmetric);

/// S(P, Q) = logdet((P + Q) / 2) - (logdet P + logdet Q) / 2, with dS/dP = (P + Q)^-1 - P^-1 / 2.
struct SteinDivergence
{
    double value = 0;
    Matrix firstGradient;
    Matrix secondGradient;
};

/// Absent if either matrix is not positive definite.
std::optional<SteinDivergence> steinDivergence(const Matrix &first, const Matrix &second);

} // namespace shiftlab
