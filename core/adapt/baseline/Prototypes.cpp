#include "core/adapt/baseline/Prototypes.h"

#include "core/model/Classifier.h"

#include <cmath>

namespace shiftlab {

double quantile(Vector values, double share)
{
    const auto place = values.begin() + Index(share * double(values.size() - 1));
    std::nth_element(values.begin(), place, values.end());
    return *place;
}

Familiarity sourceFamiliarity(const SourceModel &source, Transform map, const std::stop_token &stop)
{
    map.then(StageKind::UnitLength);
    const Matrix rows = map(source.sampleRows, stop);
    Labels labels = source.sample.labels;
    const int classCount = int(renumber(labels).size());
    Matrix means = classMeans(rows, labels, classCount);
    normaliseRows(means);

    constexpr double farthest = 4; // Squared, between rows of length 1.
    Matrix distances = 2 - 2 * (rows * means.transpose()).array();
    const Vector nearest = distances.rowwise().minCoeff();
    Vector own(rows.rows());
    for (Index row = 0; row < rows.rows(); ++row)
        own[row] = std::exchange(distances(row, labels[row]), farthest);
    const double known = quantile(own, 0.5);
    const double unknown = quantile(distances.rowwise().minCoeff(), 0.5);

    // Where classes overlap, the second bound keeps the source's own rows familiar.
    const double threshold =
        std::max({std::lerp(known, unknown, 0.55), quantile(nearest, 0.99), 1e-3});
    return {.features = std::move(map),
            .prototypes = share(std::move(means)),
            .threshold = threshold,
            .softness = threshold / 10};
}

void addPrototypes(Familiarity &familiarity, const Matrix &more)
{
    const Matrix &present = *familiarity.prototypes;
    Matrix all(present.rows() + more.rows(), present.cols());
    all << present, more;
    familiarity.prototypes = share(std::move(all));
}

} // namespace shiftlab
