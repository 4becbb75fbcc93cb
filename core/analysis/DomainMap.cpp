#include "core/analysis/DomainMap.h"

#include "core/analysis/Latent.h"
#include "core/base/Threads.h"
#include "core/embed/Alignment.h"
#include "core/geometry/Spd.h"
#include "core/linalg/Statistics.h"

#include <numeric>

namespace shiftlab {
namespace {

constexpr Index mostAxes = 10;
constexpr std::size_t fewestClassRows = 5;
constexpr std::size_t mostClasses = 400;

Matrix distancesBetween(const std::vector<Matrix> &covariances, SpdMetric metric,
                        const std::stop_token &stop)
{
    Matrix distances = Matrix::Zero(std::ssize(covariances), std::ssize(covariances));
    const auto measureRow = [&](Index i) {
        for (Index j = 0; j < i; ++j)
            distances(i, j) = distances(j, i) =
                spdDistances(covariances[i], covariances[j])[metric];
    };
    parallelFor(distances.rows(), measureRow, stop);
    return distances;
}

std::vector<Indices> largestClasses(const Dataset &dataset, std::size_t most)
{
    std::vector<Indices> classes = rowsByClass(dataset.labels, dataset.classCount());
    std::erase_if(classes, [](const Indices &rows) { return rows.size() < fewestClassRows; });
    std::ranges::stable_sort(classes, std::greater(), &Indices::size);
    classes.resize(std::min(classes.size(), most));
    return classes;
}

} // namespace

DomainMap mapDomains(const std::vector<SharedDataset> &datasets, const MapOptions &options,
                     const std::stop_token &stop)
{
    const Matrix pooled = pooledRows(datasets, {options.preprocessing});
    const PrincipalComponents components =
        principalComponents(pooled, std::min({mostAxes, pooled.rows(), pooled.cols()}), stop);
    const Matrix reduced = components.project(pooled);
    DomainMap map{.axisCount = reduced.cols(),
                  .axesShare = components.axes.values.sum() / components.totalVariance};

    std::vector<Matrix> covariances;
    const auto add = [&](const Matrix &rows, int domain, std::string_view className) {
        if ((rows.rowwise() - rows.row(0)).isZero(0))
            return false;
        covariances.push_back(withRidge(covariance(rows), options.ridge));
        map.domainOf.push_back(domain);
        map.classOf.emplace_back(className);
        return true;
    };
    std::vector<std::pair<SharedDataset, Matrix>> kept;
    for (Index first = 0; const SharedDataset &dataset : datasets) {
        Matrix rows = reduced.middleRows(first, dataset->size());
        first += dataset->size();
        if (add(rows, int(kept.size()), {}))
            kept.emplace_back(dataset, std::move(rows));
    }
    if (kept.empty())
        throw InputError("no dataset has two different samples, so none has a covariance");
    const std::size_t classesEach = options.withClasses ? mostClasses / kept.size() : 0;
    for (int domain = 0; const auto &[dataset, rows] : kept) {
        map.domains.push_back(dataset->name);
        for (const Indices &members : largestClasses(*dataset, classesEach))
            add(rows(members, Eigen::placeholders::all), domain, dataset->classOf(members.front()));
        ++domain;
    }

    const Matrix distances = distancesBetween(covariances, options.metric, stop);
    map.distances = distances.topLeftCorner(std::ssize(kept), std::ssize(kept));
    // The Stein divergence behaves as a squared distance.
    const Placement placement =
        placeByDistance(options.metric == SpdMetric::Stein ? distances.cwiseSqrt() : distances, 2);
    map.coordinates = placement.coordinates;
    map.mapShare = placement.varianceShare;
    return map;
}

} // namespace shiftlab
