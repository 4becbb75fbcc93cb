#include "core/linalg/RowCells.h"

#include "core/base/Random.h"
#include "core/linalg/Clusters.h"
#include "core/linalg/Statistics.h"

#include <ranges>

namespace shiftlab {

RowCells rowCellsOf(const MatrixView &rows, const std::stop_token &stop)
{
    using Eigen::placeholders::all;
    constexpr Index rowsPerCell = 256;
    constexpr Index sampledPerCell = 16;
    constexpr int iterations = 4;
    const Index count = std::max<Index>(rows.rows() / rowsPerCell, 1);
    const Matrix sample =
        rows(Random(0).sample(rows.rows(), std::min(sampledPerCell * count, rows.rows())), all);
    const Matrix centres = clusterCentres(sample, sample.topRows(count), stop, iterations);

    const MatrixOf<Index> nearest = nearestNeighbours(centres, rows, 1, stop).indices;
    const std::vector<Indices> members =
        rowsByClass(Labels(nearest.data(), nearest.data() + nearest.size()), int(count));

    RowCells cells{.starts = {0}};
    Indices used;
    for (const auto [cell, own] : std::views::enumerate(members)) {
        if (!own.empty()) {
            used.push_back(cell);
            cells.rows.append_range(own);
            cells.starts.push_back(std::ssize(cells.rows));
        }
    }
    cells.centres = centres(used, all);
    return cells;
}

} // namespace shiftlab
