#pragma once

#include "core/base/Matrix.h"

// Shares are rows with an entry for each class, which sum to 1.
namespace shiftlab {

/// How far an estimate of the target's shares is believed: the power of the odds that it gives.
/// A shift skews the predicted shares too, and full trust would feed that error back.
inline constexpr double fullTrust = 1;
inline constexpr double halfTrust = 0.5;

/// By Bayes's rule, what multiplies probabilities that assume the shares `from` so that they assume
/// the shares `to`. No class is ruled out, since a new row may be of any.
RowVector shareFactors(const RowVector &from, const RowVector &to, double trust);

/// Each column times its factor, and then each row scaled to sum to 1.
Matrix reweighted(const Matrix &probabilities, const RowVector &factors);

/// The shares of these rows, by expectation maximisation (Saerens, Latinne and Decaestecker, 2002).
/// The probabilities are calibrated, and assume `sourceShares`.
RowVector estimateShares(const Matrix &probabilities, const RowVector &sourceShares, double trust);

/// Whether the rows are much likelier under `shares` than under `sourceShares`.
bool sharesDiffer(const Matrix &probabilities, const RowVector &sourceShares,
                  const RowVector &shares);

/// Reweights the classes so that their mean probabilities move most of the way to `shares`.
Matrix towardsShares(const Matrix &probabilities, const RowVector &shares);

/// The share of rows whose best class would have to change to give `shares`, beyond what chance
/// explains. It is scaled so that one class in place of equal classes gives 1.
double imbalance(const Matrix &probabilities, const RowVector &shares);

} // namespace shiftlab
