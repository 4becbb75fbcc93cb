#include "core/adapt/ils/IlsStart.h"

#include <cmath>

namespace shiftlab {
namespace {

/// classCount x p; zero for a class with no labelled row.
Matrix projectedClassMeans(const Domain &domain, const LabelledRows &labelled, Transform centre,
                           const Matrix &basis, int classCount)
{
    return classMeans(centre.project(basis)(*domain.rows, labelled.rows), labelled.labels,
                      classCount);
}

} // namespace

IlsStart sharedStart(const TrainingView &view, Index dimensions, const std::stop_token &stop)
{
    const SharedMatrix basis = sharedAxes(view, dimensions, stop);
    return {*basis, *basis};
}

IlsStart separateStart(const TrainingView &view, Index dimensions, const std::stop_token &stop)
{
    if (view.shots.size() == 0)
        throw InputError("a separate start needs labelled target rows: use the semi protocol");
    const auto [source, target] = unitDomains(view, stop);
    const SymmetricEigen sourceAxes = principalAxes(*source->covariance, dimensions, stop);
    const SymmetricEigen targetAxes = principalAxes(*target->covariance, dimensions, stop);
    const Index p = std::min(sourceAxes.values.size(), targetAxes.values.size());

    IlsStart start{sourceAxes.vectors.leftCols(p), targetAxes.vectors.leftCols(p),
                   std::sqrt(sourceAxes.values.head(p).sum() / targetAxes.values.head(p).sum())};
    const Matrix sourceMeans = projectedClassMeans(*view.source, view.labelled, source->centre(),
                                                   start.source, view.classCount);
    const Matrix targetMeans = projectedClassMeans(*view.target, view.shots, target->centre(),
                                                   start.target, view.classCount);
    start.target = start.target * polarFactor(targetMeans.transpose() * sourceMeans);
    return start;
}

} // namespace shiftlab
