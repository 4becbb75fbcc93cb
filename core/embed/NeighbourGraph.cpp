#include "core/embed/NeighbourGraph.h"

#include "core/base/Threads.h"
#include "core/linalg/Statistics.h"

namespace shiftlab {
namespace {

constexpr Index mostExactRows = 12000;
constexpr Index searchedWidth = 128;

Neighbours search(const MatrixView &rows, Index count, const std::stop_token &stop)
{
    if (rows.rows() <= mostExactRows)
        return nearestNeighbours(rows, rows, count, stop);
    if (rows.cols() <= 2 * searchedWidth)
        return neighboursInCells(rows, rows, count, stop);
    const Matrix reduced = principalComponents(rows, searchedWidth, stop).project(rows);
    return neighboursInCells(reduced, reduced, count, stop);
}

} // namespace

Neighbours otherNeighbours(const MatrixView &rows, Index count, const std::stop_token &stop)
{
    count = std::min(count, rows.rows() - 1);
    Neighbours found = search(rows, count + 1, stop);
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
