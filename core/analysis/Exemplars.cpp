#include "core/analysis/Exemplars.h"

#include "core/base/Error.h"

#include <queue>

namespace shiftlab {

namespace {

FloatMatrix distancesAmong(const Matrix &rows)
{
    Matrix centred = rows.rowwise() - rows.colwise().mean();
    if (const double largest = centred.cwiseAbs().maxCoeff(); largest > 0)
        centred /= largest;
    const FloatMatrix single = centred.cast<float>();
    const Eigen::VectorXf lengths = single.rowwise().squaredNorm();
    FloatMatrix distances = single * single.transpose();
    for (Index row = 0; row < distances.rows(); ++row) {
        auto own = distances.row(row).array();
        own = (lengths[row] + lengths.transpose().array() - 2 * own).max(0).sqrt();
    }
    return distances;
}

} // namespace

Exemplars chooseExemplars(const Matrix &rows, const Vector &weights, const Indices &known,
                          Index count, const std::stop_token &stop)
{
    const FloatMatrix distances = distancesAmong(rows);
    const Eigen::RowVectorXf shares = weights.cast<float>();
    Eigen::RowVectorXf toNearest = Eigen::RowVectorXf::Constant(rows.rows(), distances.maxCoeff());
    std::vector<bool> isKnown(rows.rows());
    for (const Index row : known) {
        toNearest = toNearest.cwiseMin(distances.row(row));
        isKnown[row] = true;
    }
    const auto gainOf = [&](Index row) {
        return (toNearest - distances.row(row)).cwiseMax(0).dot(shares);
    };

    // A row's gain can only fall, so an old value is a bound, and most are never computed again.
    std::priority_queue<std::pair<float, Index>> candidates;
    for (Index row = 0; row < rows.rows(); ++row) {
        if (!isKnown[row])
            candidates.emplace(gainOf(row), row);
    }
    Exemplars exemplars{.nearest = Labels(rows.rows(), noLabel)};
    while (std::ssize(exemplars.rows) < count && !candidates.empty()) {
        throwIfCancelled(stop);
        const Index row = candidates.top().second;
        candidates.pop();
        if (const float gain = gainOf(row); !candidates.empty() && gain < candidates.top().first) {
            candidates.emplace(gain, row);
            continue;
        }
        for (Index other = 0; other < rows.rows(); ++other) {
            if (distances(row, other) <= toNearest[other]) {
                toNearest[other] = distances(row, other);
                exemplars.nearest[other] = int(exemplars.rows.size());
            }
        }
        exemplars.rows.push_back(row);
    }
    return exemplars;
}

} // namespace shiftlab
