#include "core/data/Preprocessing.h"

#include "core/linalg/Statistics.h"

namespace shiftlab {
namespace {

Transform rowTransform(Preprocessing preprocessing)
{
    Transform transform;
    if (preprocessing == Preprocessing::L2)
        transform.then(StageKind::UnitLength);
    if (preprocessing == Preprocessing::Histogram || preprocessing == Preprocessing::Hellinger)
        transform.then(StageKind::UnitSum);
    if (preprocessing == Preprocessing::Hellinger)
        transform.then(StageKind::SquareRoot);
    return transform;
}

void standardize(Preprocessed &data)
{
    const Moments moments = columnMoments(data.rows);
    const RowVector &mean = moments.mean;
    const RowVector spread = moments.spread();
    // A spread at the level of rounding is that of a constant column.
    const auto varies = spread.array() > 1e-14 * mean.array().abs();
    const RowVector factors = varies.select(spread.cwiseInverse(), 0);
    for (auto row : data.rows.rowwise())
        row = (row - mean).cwiseProduct(factors);
    data.transform.shift(-mean).scale(factors);
}

} // namespace

std::string_view describe(Preprocessing preprocessing)
{
    constexpr auto descriptions =
        names("Columns in different units are put on the source's scale; others stay as they are.",
              "The features as they are.", "Each row scaled to length 1.",
              "Each column scaled to mean 0 and variance 1, in each domain.",
              "For counts: each row scaled to sum to 1, then standardized.",
              "For counts: each row scaled to sum to 1, its square root, then standardized.");
    return descriptions.at(std::size_t(preprocessing));
}

Preprocessed preprocess(const Matrix &features, const Indices &order, Preprocessing preprocessing,
                        const Transform &commonScale)
{
    Preprocessed data{.transform = preprocessing == Preprocessing::Automatic
                                       ? commonScale
                                       : rowTransform(preprocessing)};
    data.rows = data.transform(features, order);
    if (preprocessing >= Preprocessing::Standardize)
        standardize(data);
    return data;
}

} // namespace shiftlab
