#include "core/adapt/auto/ClassShares.h"

#include "core/model/ClassScores.h"

#include <cmath>
#include <numbers>

namespace shiftlab {
namespace {

constexpr double leastShare = 1e-9;

/// The column means of reweighted(), which it does not form.
RowVector reweightedShares(const Matrix &probabilities, const RowVector &factors)
{
    const Vector rowSums = (probabilities * factors.transpose()).cwiseMax(1e-100);
    return unitSumRows((rowSums.cwiseInverse().transpose() * probabilities).cwiseProduct(factors));
}

} // namespace

RowVector shareFactors(const RowVector &from, const RowVector &to, double trust)
{
    constexpr double leastRatio = 0.02;
    return (leastRatio + (1 - leastRatio) * to.array() / from.array().max(leastShare)).pow(trust);
}

Matrix reweighted(const Matrix &probabilities, const RowVector &factors)
{
    return unitSumRows(probabilities * factors.asDiagonal());
}

RowVector estimateShares(const Matrix &probabilities, const RowVector &sourceShares, double trust)
{
    RowVector shares = sourceShares;
    for (int step = 0; step < 50; ++step)
        shares = reweightedShares(probabilities, shareFactors(sourceShares, shares, trust));
    return shares;
}

bool sharesDiffer(const Matrix &probabilities, const RowVector &sourceShares,
                  const RowVector &shares)
{
    // Twice the log of the likelihood ratio is chi-squared if the shares are equal. The bound is
    // wide, because the calibration has an error too.
    const Vector ratios = probabilities * shareFactors(sourceShares, shares, fullTrust).transpose();
    const auto freedom = double(shares.size() - 1);
    return 2 * ratios.array().log().sum() > freedom + 6 * std::sqrt(2 * freedom);
}

Matrix towardsShares(const Matrix &probabilities, const RowVector &shares)
{
    // Sinkhorn's iteration. A power below 1 lets a clear cluster keep its own size.
    constexpr double power = 0.7;
    RowVector factors = RowVector::Ones(shares.size());
    for (int step = 0; step < 5; ++step) {
        const RowVector present = reweightedShares(probabilities, factors);
        factors = (factors.array() * shares.array() / (present.array() + 1e-6)).pow(power);
    }
    return reweighted(probabilities, factors);
}

double imbalance(const Matrix &probabilities, const RowVector &shares)
{
    const auto classes = double(std::max<Index>(shares.size(), 2));
    const double moved =
        (labelShares(bestClasses(probabilities), shares.size()) - shares).lpNorm<1>() / 2;
    const double squaredByChance =
        (classes - 1) / (2 * std::numbers::pi * double(probabilities.rows()));
    return std::sqrt(std::max(moved * moved - squaredByChance, 0.0)) / (1 - 1 / classes);
}

} // namespace shiftlab
