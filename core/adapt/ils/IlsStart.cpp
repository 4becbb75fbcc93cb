#include "core/adapt/ils/IlsStart.h"

#include <cmath>

namespace shiftlab {
namespace {

SymmetricEigen axesOfSum(const std::vector<CentredDomain> &domains, Index count,
                         const std::stop_token &stop)
{
    const auto times = [&](const MatrixView &w) {
        Matrix sum = Matrix::Zero(w.rows(), w.cols());
        for (const CentredDomain &domain : domains)
            sum += domain.covariance->times(w);
        return sum;
    };
    return principalAxes(times, domains[0].covariance->size(), count, stop);
}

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
    const auto [first, second] = unorderedPair(view);
    const std::vector domains{centredDomain(*first, stop), centredDomain(*second, stop)};
    return *first->memo.get(fmt::format("{} {}", second->key, dimensions), [&] {
        const Matrix basis = axesOfSum(domains, dimensions, stop).vectors;
        return IlsStart{basis, basis};
    });
}

IlsStart separateStart(const TrainingView &view, Index dimensions, const std::stop_token &stop)
{
    if (view.shots.size() == 0)
        throw InputError("a separate start needs labelled target rows: use the semi protocol");
    const CentredDomain source = centredDomain(*view.source, stop);
    const CentredDomain target = centredDomain(*view.target, stop);
    const SymmetricEigen sourceAxes = axesOfSum({source}, dimensions, stop);
    const SymmetricEigen targetAxes = axesOfSum({target}, dimensions, stop);
    const Index p = std::min(sourceAxes.values.size(), targetAxes.values.size());

    IlsStart start{sourceAxes.vectors.leftCols(p), targetAxes.vectors.leftCols(p),
                   std::sqrt(sourceAxes.values.head(p).sum() / targetAxes.values.head(p).sum())};
    const Matrix sourceMeans = projectedClassMeans(*view.source, view.labelled, source.centre,
                                                   start.source, view.classCount);
    const Matrix targetMeans =
        projectedClassMeans(*view.target, view.shots, target.centre, start.target, view.classCount);
    start.target = start.target * polarFactor(targetMeans.transpose() * sourceMeans);
    return start;
}

} // namespace shiftlab
