#include "core/analysis/ShiftTest.h"

#include "core/base/Error.h"
#include "core/base/Random.h"
#include "core/linalg/Products.h"
#include "core/linalg/Statistics.h"

#include <ranges>

namespace shiftlab {

namespace {

constexpr Index mostRowsEach = 500;
constexpr Index permutations = 500;
constexpr Index voters = 9;
constexpr Index typicalCount = 8;

/// The Euclidean distances between the rows of both sets, with each column scaled to variance 1.
Matrix distancesAmong(const MatrixView &first, const MatrixView &second)
{
    Matrix rows(first.rows() + second.rows(), first.cols());
    rows << first, second;
    const Moments moments = columnMoments(rows);
    const RowVector spreads = moments.spread();
    rows.rowwise() -= moments.mean;
    rows.array().rowwise() *= (spreads.array() > 0).select(spreads.cwiseInverse(), 0).array();
    rows = rows.cwiseMax(-5).cwiseMin(5); // One wild value must not make its row an outlier.

    const Matrix products = rowProducts(rows);
    const Vector lengths = products.diagonal();
    Matrix squared = -2 * products;
    squared.colwise() += lengths;
    squared.rowwise() += lengths.transpose();
    return squared.cwiseMax(0).cwiseSqrt();
}

/// With `sides` of +1 and -1, the energy distance is -s'D s, up to a factor.
double permutationPValue(const Matrix &distances, const Vector &sides)
{
    Random random(0);
    Matrix divisions(1 + permutations, sides.size());
    divisions.row(0) = sides;
    for (Index i = 1; i <= permutations; ++i)
        divisions.row(i) = sides(random.permutation(sides.size()));
    const Vector energies = -(divisions * distances).cwiseProduct(divisions).rowwise().sum();
    return (energies.array() >= energies[0] - 1e-9 * distances.sum()).cast<double>().mean();
}

/// The area under the ROC curve of the neighbours' votes. Unlike their accuracy, it is not misled
/// where one set lies inside the other.
double separabilityOf(const Matrix &distances, Index countEach)
{
    const Index count = std::min(voters, countEach - 1);
    Matrix tally = Matrix::Zero(2, count + 1); // By set, and by votes for the second set.
    Indices others(distances.rows());
    for (Index row = 0; row < distances.rows(); ++row) {
        // Equally distant rows alternate between the sets.
        const auto rank = [&](Index other) {
            return std::tuple(other == row, distances(row, other), other % countEach);
        };
        std::ranges::iota(others, 0);
        std::ranges::partial_sort(others, others.begin() + count, {}, rank);
        const auto inSecond = [&](Index other) { return other >= countEach; };
        ++tally(row / countEach, std::count_if(others.begin(), others.begin() + count, inSecond));
    }
    double ordered = 0;
    for (Index votes = 0; votes <= count; ++votes)
        ordered += tally(1, votes) * (tally.row(0).head(votes).sum() + tally(0, votes) / 2);
    return 100 * ordered / double(countEach * countEach);
}

Indices lowest(const Vector &values)
{
    auto rows = std::views::iota(Index(0), values.size()) | std::ranges::to<Indices>();
    std::ranges::stable_sort(rows, {}, [&](Index row) { return values[row]; });
    rows.resize(std::min(typicalCount, values.size()));
    return rows;
}

} // namespace

ShiftTest testForShift(const MatrixView &first, const MatrixView &second,
                       const std::stop_token &stop)
{
    const Index count = std::min({mostRowsEach, first.rows(), second.rows()});
    if (count < 2)
        return {};
    const Matrix distances = distancesAmong(first.topRows(count), second.topRows(count));
    throwIfCancelled(stop);
    Vector sides = Vector::Ones(2 * count);
    sides.tail(count).setConstant(-1);
    // A row's distances to its own set, less those to the other.
    const Vector awayFromOwn = (distances * sides).cwiseProduct(sides);
    return {separabilityOf(distances, count), permutationPValue(distances, sides),
            lowest(awayFromOwn.head(count)), lowest(awayFromOwn.tail(count))};
}

ShiftTest testForShift(const Domain &source, const Domain &target, const std::stop_token &stop)
{
    return *target.memo.get(std::to_string(source.key),
                            [&] { return testForShift(*source.rows, *target.rows, stop); });
}

} // namespace shiftlab
