#include "core/base/Error.h"
#include "core/base/Random.h"
#include "core/deep/mucale/Hierarchy.h"
#include "core/linalg/Clusters.h"
#include "core/linalg/Neighbours.h"
#include "core/linalg/Statistics.h"

namespace shiftlab {
namespace {

struct Clustering
{
    Labels labels;
    double cost = std::numeric_limits<double>::infinity();
};

/// One run of k-means, from rows that are drawn at random as its centres.
Clustering randomlyStarted(const Matrix &rows, int groups, Random &random,
                           const std::stop_token &stop)
{
    const Matrix start = rows(random.sample(rows.rows(), groups), Eigen::placeholders::all);
    Neighbours nearest = nearestNeighbours(clusterCentres(rows, start, stop), rows, 1, stop);
    Clustering result{Labels(nearest.indices.data(), nearest.indices.data() + rows.rows()),
                      nearest.squaredDistances.sum()};
    // An empty group takes the row that lies furthest from its centre.
    for (int group = 0; group < groups; ++group) {
        if (std::ranges::contains(result.labels, group))
            continue;
        Index furthest = 0;
        nearest.squaredDistances.col(0).maxCoeff(&furthest);
        nearest.squaredDistances(furthest, 0) = -1;
        result.labels[furthest] = group;
    }
    return result;
}

} // namespace

Level learntLevel(Matrix classMeans, int groups, std::uint64_t seed, const std::stop_token &stop)
{
    const RowVector centre = columnMeans(classMeans);
    classMeans.rowwise() -= centre;
    normaliseRows(classMeans);
    Random random(seed);
    Clustering best;
    for (Index start = 0; start < std::clamp<Index>(5000 / classMeans.rows(), 1, 50); ++start) {
        if (Clustering next = randomlyStarted(classMeans, groups, random, stop);
            next.cost < best.cost)
            best = std::move(next);
    }
    Level level;
    std::map<int, int> numbers;
    for (const int label : best.labels) {
        const auto [entry, isNew] = numbers.try_emplace(label, int(numbers.size()));
        if (isNew)
            level.names.push_back(fmt::format("group {}", numbers.size()));
        level.ofClass.push_back(entry->second);
    }
    return level;
}

Hierarchy learntHierarchy(const Dataset &dataset, const SpecificClasses &classes, int groups,
                          const std::stop_token &stop)
{
    const Strings &names = classes.hierarchy.classes;
    if (groups >= std::ssize(names))
        throw InputError("{} cannot form {} groups", counted(std::ssize(names), "class"), groups);
    const Matrix means = classMeans(dataset.features, classes.labels, int(names.size()));
    return hierarchyOf(names, learntLevel(means, groups, 0, stop));
}

int usualGroupCount(Index classes)
{
    return std::max(2, int(classes + 1) / 3);
}

} // namespace shiftlab
