#include "core/model/Familiarity.h"

#include "core/linalg/Neighbours.h"
#include "core/linalg/Stages.h"

namespace shiftlab {

bool Familiarity::isWhole(Index width) const
{
    return prototypes && prototypes->size() > 0 && mapsWidths(features, width, prototypes->cols())
           && (!correction || correction->isWhole(width, 1)) && softness > 0;
}

Vector Familiarity::distances(const MatrixView &rows, const std::stop_token &stop) const
{
    Matrix nearest = nearestNeighbours(*prototypes, features(rows, stop), 1, stop).squaredDistances;
    if (correction)
        nearest += (*correction)(rows, stop);
    return nearest.col(0);
}

std::vector<float> Familiarity::unfamiliarity(const MatrixView &rows,
                                              const std::stop_token &stop) const
{
    const Eigen::ArrayXd margins = (threshold - distances(rows, stop).array()) / softness;
    const Eigen::ArrayXf scores = (1 + margins.min(50).exp()).inverse().cast<float>();
    return {scores.begin(), scores.end()};
}

} // namespace shiftlab
