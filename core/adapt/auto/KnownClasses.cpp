#include "core/adapt/auto/KnownClasses.h"

#include "core/adapt/baseline/Directions.h"
#include "core/adapt/baseline/Prototypes.h"
#include "core/model/ClassScores.h"

namespace shiftlab {
namespace {

Matrix smoothed(const JointSpace &space, const Matrix &values)
{
    return space.graph.smooth(values, 0.9, 15);
}

/// Moves each class's mean most of the way to the target rows that are nearest to it. Only a small
/// share of those that it attracts is used, since the others may be of unknown classes.
Matrix classCores(const JointSpace &space, const Matrix &rows, const Matrix &means)
{
    constexpr double coreShare = 0.15;
    constexpr Index leastCore = 3;
    const Matrix cosines = smoothed(space, rows * means.transpose());
    Matrix cores = means;
    std::vector<Indices> attracted = rowsByClass(bestClasses(cosines), int(means.rows()));
    for (Index c = 0; c < means.rows(); ++c) {
        Indices &members = attracted[c];
        if (std::ssize(members) < leastCore)
            continue;
        std::ranges::stable_sort(members, std::greater(),
                                 [&](Index row) { return cosines(row, c); });
        members.resize(std::max(leastCore, Index(coreShare * double(members.size()))));
        cores.row(c) =
            rows(members, Eigen::placeholders::all).colwise().sum().normalized() + means.row(c) / 2;
    }
    normaliseRows(cores);
    return cores;
}

/// Two-means in one dimension, from `threshold`. That stays if hardly any value lies on one side.
double gapNear(const Eigen::ArrayXd &values, double threshold)
{
    constexpr double leastShare = 0.1;
    for (int step = 0; step < 20; ++step) {
        const Eigen::ArrayXd far = (values > threshold).cast<double>();
        if (far.mean() < leastShare || far.mean() > 1 - leastShare)
            break;
        threshold =
            ((values * far).sum() / far.sum() + (values * (1 - far)).sum() / (1 - far).sum()) / 2;
    }
    return threshold;
}

/// Tukey's outer fence. Overlapping classes give no distance that means "another class", and a
/// shift alone would make rows unfamiliar, so only the target's own outliers count.
double outlierFence(const Vector &values)
{
    const double upper = quantile(values, 0.75);
    return upper + 3 * (upper - quantile(values, 0.25));
}

} // namespace

KnownClasses::KnownClasses(const SourceModel &source, const JointSpace &space, ClassShape shape,
                           const Indices &shots, bool openSet, const std::stop_token &stop)
    : familiarity(sourceFamiliarity(source, space.map, stop))
{
    const Matrix rows = directions(space.target);
    addPrototypes(familiarity, classCores(space, rows, *familiarity.prototypes));
    addPrototypes(familiarity, rows(shots, Eigen::placeholders::all));
    distances = 2 - 2 * (rows * familiarity.prototypes->transpose()).rowwise().maxCoeff().array();
    smoothedDistances = smoothed(space, distances).col(0);
    smoothedDistances(shots).setZero();
    if (shape == ClassShape::Overlapping)
        familiarity.threshold = std::max(familiarity.threshold, outlierFence(distances));
    else if (openSet)
        familiarity.threshold = gapNear(smoothedDistances, familiarity.threshold);
}

Indices KnownClasses::familiarRows() const
{
    Indices rows;
    for (Index row = 0; row < smoothedDistances.size(); ++row) {
        if (smoothedDistances[row] <= familiarity.threshold)
            rows.push_back(row);
    }
    return rows;
}

} // namespace shiftlab
