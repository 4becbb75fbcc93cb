#include "core/adapt/auto/Preparation.h"

#include "core/adapt/MeanGaps.h"

#include <numeric>

namespace shiftlab {
namespace {

void shrink(std::shared_ptr<const Domain> &domain, LabelledRows &labelled, Index most)
{
    if (domain->size() <= most)
        return;
    labelled.rows.resize(std::min(labelled.size(), most));
    labelled.labels.resize(labelled.rows.size());
    Indices kept = labelled.rows;
    for (Index row = 0; std::ssize(kept) < most; ++row) {
        if (!std::ranges::binary_search(labelled.rows, row))
            kept.push_back(row);
    }
    domain = domainOf(Transform()(*domain->rows, kept));
    std::ranges::iota(labelled.rows, 0);
}

struct RescaledDomain
{
    Transform transform;
    std::shared_ptr<const Domain> domain;
};

RescaledDomain rescaledDomain(const Domain &domain, bool counts, const std::stop_token &stop)
{
    const std::string how = counts ? "roots" : "scaled";
    return *domain.memo.get(how, [&] {
        Transform transform;
        if (counts)
            transform.then(StageKind::UnitSum).then(StageKind::SquareRoot);
        const Matrix rows = transform(*domain.rows, stop);
        const Moments moments = columnMoments(rows);
        const Eigen::ArrayXd spread = moments.spread();
        const Eigen::ArrayXd divisor = spread.max(counts ? spread.mean() / 2 : 0);
        const Transform standardise =
            Transform()
                .shift(-moments.mean)
                .scale((divisor > 0).select(1 / divisor, 0).matrix().transpose());
        return RescaledDomain{transform.then(standardise), domainOf(standardise(rows, stop))};
    });
}

/// The energy distance, 2 E|x - y| - E|x - x'| - E|y - y'|, between two clouds about their own
/// means.
double shapeDistance(const Matrix &first, const Vector &firstWeights, const Matrix &second)
{
    const Vector shares = firstWeights / firstWeights.sum();
    Matrix points(first.rows() + second.rows(), first.cols());
    points << first.rowwise() - shares.transpose() * first, second.rowwise() - columnMeans(second);
    Vector signedShares(points.rows());
    signedShares << shares, Vector::Constant(second.rows(), -1 / double(second.rows()));
    double distance = 0;
    for (Index i = 0; i < points.rows(); ++i)
        distance -=
            signedShares[i] * (points.rowwise() - points.row(i)).rowwise().norm().dot(signedShares);
    return distance;
}

} // namespace

TrainingView sampleOf(const TrainingView &view, Index most)
{
    TrainingView sample = view;
    shrink(sample.source, sample.labelled, most);
    shrink(sample.target, sample.shots, most);
    return sample;
}

Prepared rescaled(const TrainingView &view, const std::stop_token &stop)
{
    const bool counts = view.source->rows->minCoeff() >= 0 && view.target->rows->minCoeff() >= 0;
    const RescaledDomain source = rescaledDomain(*view.source, counts, stop);
    const RescaledDomain target = rescaledDomain(*view.target, counts, stop);
    return {counts ? "standardised square roots" : "standardised features",
            {source.domain, target.domain, view.labelled, view.shots, view.classCount},
            source.transform,
            target.transform};
}

TrainingView withSomeColumns(const TrainingView &view, double fraction, Random &random)
{
    const Index width = view.source->width();
    Indices columns = random.sample(width, Index(std::ceil(fraction * double(width))));
    std::ranges::sort(columns);
    TrainingView narrower = view;
    for (std::shared_ptr<const Domain> *domain : {&narrower.source, &narrower.target})
        *domain = domainOf((*(*domain)->rows)(Eigen::placeholders::all, columns));
    return narrower;
}

bool differsInBalance(const TrainingView &view, const Labels &predicted)
{
    constexpr double leastImbalance =
        0.15; // The share of the target that would have to change class.
    const Labels &labels = view.labelled.labels;
    const Matrix labelled = Transform()(*view.source->rows, view.labelled.rows);
    const ClassSums source(labelled, labels, view.classCount);
    const Vector sourceShares = source.counts / source.counts.sum();
    const Vector targetShares =
        ClassSums(view.target->rows->leftCols(0), predicted, view.classCount).counts
        / double(predicted.size());
    if ((targetShares - sourceShares).lpNorm<1>() / 2 < leastImbalance)
        return false;

    // The balance shows in the space that the class means span.
    constexpr Index mostAxes = 16;
    constexpr Index mostRows = 600;
    const Matrix axes =
        principalComponents(source.counts.cwiseMax(1).cwiseInverse().asDiagonal() * source.sums,
                            mostAxes)
            .axes.vectors;
    const Matrix from = labelled.topRows(std::min(mostRows, labelled.rows())) * axes;
    const Matrix to = view.target->rows->topRows(std::min(mostRows, view.target->size())) * axes;
    Vector reweighted(from.rows());
    for (Index row = 0; row < from.rows(); ++row)
        reweighted[row] = targetShares[labels[row]] / sourceShares[labels[row]];
    return shapeDistance(from, reweighted, to)
           < shapeDistance(from, Vector::Ones(from.rows()), to) / 2;
}

} // namespace shiftlab
