#include "core/retrieve/PoolOverlap.h"

#include "core/linalg/Neighbours.h"
#include "core/linalg/Statistics.h"

#include <algorithm>
#include <cmath>

namespace shiftlab {
namespace {

constexpr Index mostRows = 10'000; ///< Of the database, and of the pool.
constexpr Index mostProbes = 500;  ///< The database images whose neighbours are looked up.

/// At most `most` of 0 .. size - 1, evenly spaced.
Indices spacedRows(Index size, Index most)
{
    Indices rows(std::min(size, most));
    for (Index i = 0; i < std::ssize(rows); ++i)
        rows[i] = i * size / std::ssize(rows);
    return rows;
}

/// Each set is taken about its own mean, so a difference in style does not hide shared content.
Matrix centredDirections(const Matrix &rows, const Transform &embed, const std::stop_token &stop)
{
    Matrix directions = embed(rows, spacedRows(rows.rows(), mostRows), stop);
    normaliseRows(directions);
    directions.rowwise() -= columnMeans(directions);
    normaliseRows(directions);
    return directions;
}

/// 0 up to `low`, and rising to 1 at `high`.
double ramp(double value, double low, double high)
{
    return std::clamp((value - low) / (high - low), 0.0, 1.0);
}

} // namespace

double poolOverlap(const Matrix &pool, const Matrix &database, const Transform &embed,
                   const std::stop_token &stop)
{
    const Matrix images = centredDirections(database, embed, stop);
    const Matrix negatives = centredDirections(pool, {}, stop);
    if (images.rows() < 2 || images.cols() != negatives.cols())
        return 0;
    const Matrix probes = images(spacedRows(images.rows(), mostProbes), Eigen::placeholders::all);
    const auto cosinesToNearest = [&](const Matrix &rows, Index count) -> Eigen::ArrayXXd {
        return 1 - nearestNeighbours(rows, probes, count, stop).squaredDistances.array() / 2;
    };
    // The nearest database image is the probe itself.
    const Eigen::ArrayXd toDatabase = cosinesToNearest(images, 2).col(1);
    const Eigen::ArrayXXd toPool = cosinesToNearest(negatives, (negatives.rows() + 199) / 200);

    // Crowding: one negative in 200 is nearly as close as the nearest other image.
    const double crowding = toPool.rightCols(1).mean() / std::max(toDatabase.mean(), 1e-9);
    // Mixing: the nearest neighbour is a negative about as often as if the two sets were one.
    const double poolShare = double(negatives.rows()) / double(negatives.rows() + images.rows());
    const double mixing = (toPool.col(0) > toDatabase).cast<double>().mean() / poolShare;
    return std::max(ramp(crowding, 0.47, 0.7), ramp(mixing, 0.6, 1));
}

double lambdaFactorFor(double overlap)
{
    return std::pow(1000, overlap);
}

} // namespace shiftlab
