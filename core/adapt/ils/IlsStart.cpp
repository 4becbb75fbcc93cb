#include "core/adapt/ils/IlsStart.h"

#include <cmath>

namespace shiftlab {
namespace {

IlsDomains withNoStart(const TrainingView &view, const std::stop_token &stop)
{
    const auto [source, target] = unitDomains(view, stop);
    return {IlsDomain{view.source->rows, view.labelled, source->centre(), source->covariance},
            IlsDomain{view.target->rows, view.shots, target->centre(), target->covariance}};
}

/// classCount x p; zero for a class with no labelled row.
Matrix projectedClassMeans(const IlsDomain &domain, int classCount)
{
    const Transform project = Transform(domain.centre).project(domain.start);
    return classMeans(project(*domain.rows, domain.labelled.rows), domain.labelled.labels,
                      classCount);
}

} // namespace

IlsDomains sharedStart(const TrainingView &view, Index dimensions, const std::stop_token &stop)
{
    IlsDomains domains = withNoStart(view, stop);
    domains[0].start = domains[1].start = *sharedAxes(view, dimensions, stop);
    return domains;
}

IlsDomains separateStart(const TrainingView &view, Index dimensions, const std::stop_token &stop)
{
    if (view.shots.size() == 0)
        throw InputError("a separate start needs labelled target rows: use the semi protocol");
    IlsDomains domains = withNoStart(view, stop);
    auto &[source, target] = domains;
    const SymmetricEigen sourceAxes = principalAxes(*source.covariance, dimensions, stop);
    const SymmetricEigen targetAxes = principalAxes(*target.covariance, dimensions, stop);
    const Index p = std::min(sourceAxes.values.size(), targetAxes.values.size());

    source.start = sourceAxes.vectors.leftCols(p);
    target.start = targetAxes.vectors.leftCols(p);
    target.scale = std::sqrt(sourceAxes.values.head(p).sum() / targetAxes.values.head(p).sum());
    target.start *= polarFactor(projectedClassMeans(target, view.classCount).transpose()
                                * projectedClassMeans(source, view.classCount));
    return domains;
}

} // namespace shiftlab
