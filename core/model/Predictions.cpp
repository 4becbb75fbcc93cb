#include "core/model/Predictions.h"

#include "core/model/ClassScores.h"

#include <numeric>

namespace shiftlab {

Predictions Predictions::placedAt(const Indices &order) const
{
    Predictions placed = *this;
    for (Index row = 0; row < size(); ++row) {
        placed.labels[order[row]] = labels[row];
        placed.probabilities.row(order[row]) = probabilities.row(row);
        if (!unfamiliarity.empty())
            placed.unfamiliarity[order[row]] = unfamiliarity[row];
    }
    return placed;
}

RowVector Predictions::classShares() const
{
    RowVector sums = RowVector::Zero(probabilities.cols());
    for (Index row = 0; row < size(); ++row) {
        if (labels[row] != noLabel)
            sums += probabilities.row(row).cast<double>();
    }
    return unitSumRows(sums);
}

void Predictions::rejectUnfamiliar()
{
    for (std::size_t row = 0; row < unfamiliarity.size(); ++row) {
        if (unfamiliarity[row] > unfamiliarAbove)
            labels[row] = noLabel;
    }
}

Predictions predictionsFrom(const Matrix &probabilities)
{
    // Anything smaller would be a denormal float.
    const Matrix normal = (probabilities.array() > 1e-35).select(probabilities, 0);
    return {bestClasses(probabilities), normal.cast<float>()};
}

Predictions predictionsFrom(Labels labels, const std::vector<float> &confidence, int classCount)
{
    FloatMatrix probabilities(labels.size(), classCount);
    for (Index row = 0; row < probabilities.rows(); ++row) {
        const float best = std::max(confidence[row], 1 / float(classCount));
        probabilities.row(row).setConstant((1 - best) / float(std::max(classCount - 1, 1)));
        probabilities(row, labels[row]) = best;
    }
    return {std::move(labels), std::move(probabilities)};
}

double agreement(const Labels &a, const Labels &b)
{
    const double equal =
        std::inner_product(a.begin(), a.end(), b.begin(), 0.0, std::plus(), std::equal_to());
    return a.empty() ? 0 : equal / double(a.size());
}

} // namespace shiftlab
