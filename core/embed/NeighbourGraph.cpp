#include "core/embed/NeighbourGraph.h"

#include "core/base/Threads.h"
#include "core/linalg/Clusters.h"
#include "core/linalg/Statistics.h"

#include <numeric>

namespace shiftlab {
namespace {

constexpr Index mostExactRows = 12000;
constexpr Index cellRows = 256;
constexpr Index candidateRows = 6000;
constexpr Index searchedWidth = 128;
constexpr Index votesPerRow = 8;

/// The centres of cells of about `cellRows` rows, by a few iterations of k-means on a sample.
Matrix cellCentres(const MatrixView &rows, Random &random, const std::stop_token &stop)
{
    const Index count = rows.rows() / cellRows;
    const Matrix sample = rows(random.sample(rows.rows(), 32 * count), Eigen::placeholders::all);
    constexpr int iterations = 4;
    return clusterCentres(sample, sample.topRows(count), stop, iterations);
}

/// The rows among which a cell's rows look for neighbours. Each of its rows votes for its nearest
/// cells, and cells are taken in order of votes until there are enough rows.
Indices candidatesOf(Index cell, const std::vector<Indices> &cells, const Matrix &centres,
                     const MatrixOf<Index> &nearestCells)
{
    Vector votes = Vector::Zero(centres.rows());
    for (const Index row : cells[cell]) {
        for (Index rank = 0; rank < nearestCells.cols(); ++rank)
            votes[nearestCells(row, rank)] += 1 / double(rank + 1);
    }
    const Vector distances = (centres.rowwise() - centres.row(cell)).rowwise().squaredNorm();
    Indices order(cells.size());
    std::ranges::iota(order, 0);
    std::ranges::sort(order, {}, [&](Index i) { return std::tuple(-votes[i], distances[i], i); });

    Indices candidates;
    for (const Index other : order) {
        const Index taken = std::min(std::ssize(cells[other]), 2 * candidateRows);
        candidates.insert(candidates.end(), cells[other].begin(), cells[other].begin() + taken);
        if (std::ssize(candidates) >= candidateRows)
            break;
    }
    return candidates;
}

Neighbours searchByCells(const MatrixView &rows, Index count, Random &random,
                         const std::stop_token &stop)
{
    using Eigen::placeholders::all;
    const Matrix centres = cellCentres(rows, random, stop);
    const MatrixOf<Index> nearestCells =
        nearestNeighbours(centres, rows, votesPerRow, stop).indices;
    std::vector<Indices> cells(centres.rows());
    for (Index row = 0; row < rows.rows(); ++row)
        cells[nearestCells(row, 0)].push_back(row);

    Neighbours result{MatrixOf<Index>(rows.rows(), count), Matrix(rows.rows(), count)};
    const auto searchCell = [&](Index cell) {
        const Indices &members = cells[cell];
        const Indices candidates = candidatesOf(cell, cells, centres, nearestCells);
        const Neighbours found =
            nearestNeighbours(rows(candidates, all), rows(members, all), count, stop);
        result.indices(members, all) =
            found.indices.unaryExpr([&](Index i) { return candidates[i]; });
        result.squaredDistances(members, all) = found.squaredDistances;
    };
    parallelFor(centres.rows(), searchCell, stop);
    return result;
}

Neighbours search(const MatrixView &rows, Index count, Random &random, const std::stop_token &stop)
{
    if (rows.rows() <= mostExactRows)
        return nearestNeighbours(rows, rows, count, stop);
    if (rows.cols() <= 2 * searchedWidth)
        return searchByCells(rows, count, random, stop);
    const Matrix reduced = principalComponents(rows, searchedWidth, stop).project(rows);
    return searchByCells(reduced, count, random, stop);
}

} // namespace

Neighbours otherNeighbours(const MatrixView &rows, Index count, Random &random,
                           const std::stop_token &stop)
{
    count = std::min(count, rows.rows() - 1);
    Neighbours found = search(rows, count + 1, random, stop);
    // Each list's first entry is dropped, as the row itself. If the row has exact copies, one of
    // them may be first instead, and then that copy takes the row's place further down.
    for (Index row = 0; row < rows.rows(); ++row) {
        auto list = found.indices.row(row);
        std::replace(list.begin() + 1, list.end(), row, list[0]);
    }
    return {found.indices.rightCols(count), found.squaredDistances.rightCols(count)};
}

Graph symmetricGraph(const Neighbours &neighbours, const FloatMatrix &weights,
                     float (*merge)(float, float))
{
    Graph graph(weights.rows());
    for (Index row = 0; row < weights.rows(); ++row) {
        for (Index k = 0; k < weights.cols(); ++k) {
            const Index other = neighbours.indices(row, k);
            graph[row].push_back({int(other), weights(row, k)});
            graph[other].push_back({int(row), weights(row, k)});
        }
    }
    parallelFor(weights.rows(), [&](Index row) {
        std::vector<Edge> &edges = graph[row];
        std::ranges::sort(edges, {}, &Edge::to);
        std::vector<Edge> merged;
        for (std::size_t i = 0; i < edges.size(); ++i) {
            const Edge edge = edges[i];
            const bool mutual = i + 1 < edges.size() && edges[i + 1].to == edge.to;
            merged.push_back({edge.to, merge(edge.weight, mutual ? edges[++i].weight : 0)});
        }
        edges.assign(merged.begin(), merged.end());
        edges.shrink_to_fit();
    });
    return graph;
}

} // namespace shiftlab
