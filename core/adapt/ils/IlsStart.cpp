#include "core/adapt/ils/IlsStart.h"

#include "core/base/Threads.h"
#include "core/linalg/Lanczos.h"

#include <cmath>

namespace shiftlab {
namespace {

constexpr Index blockRows = 128;

/// The leading eigenpairs of the sum of some covariances, as far as single precision sees them.
SymmetricEigen principalAxes(const std::vector<CentredDomain> &domains, Index count,
                             const std::stop_token &stop)
{
    const auto times = [&](const Vector &v) {
        Vector sum = Vector::Zero(v.size());
        for (const CentredDomain &domain : domains)
            sum += domain.covariance->times(v);
        return sum;
    };
    const SymmetricEigen eigen = lanczos(times, domains[0].covariance->size(), count, 1e-6, stop);
    const Index rank = numericalRank(eigen.values, 1e-6);
    if (rank == 0)
        throw InputError("the rows do not differ, so ILS has no direction to keep");
    return {eigen.values.head(rank), eigen.vectors.leftCols(rank)};
}

/// classCount x p; zero for a class with no labelled row.
Matrix projectedClassMeans(const Domain &domain, const LabelledRows &labelled, Transform centre,
                           const Matrix &basis, int classCount)
{
    return classMeans(centre.project(basis)(*domain.rows, labelled.rows), labelled.labels,
                      classCount);
}

} // namespace

CentredDomain centredDomain(const Domain &domain, const std::stop_token &stop)
{
    return *domain.memo.get({}, [&] {
        const Matrix &rows = *domain.rows;
        Transform centre = Transform().then(StageKind::UnitLength);

        // Two passes in blocks, so that the only copy of the rows is the single-precision one.
        const Index blockCount = (rows.rows() + blockRows - 1) / blockRows;
        Matrix blockMeans(blockCount, rows.cols());
        const auto average = [&](Index first, Index size) {
            const double share = double(size * blockCount) / double(rows.rows());
            blockMeans.row(first / blockRows) =
                share * columnMeans(centre(rows.middleRows(first, size)));
        };
        forEachBlock(rows.rows(), blockRows, average, stop);
        centre.shift(-columnMeans(blockMeans));

        return CentredDomain{centre, std::make_shared<CovarianceOperator>(
                                         centre.inSinglePrecision(rows, stop), stop)};
    });
}

IlsStart sharedStart(const TrainingView &view, Index dimensions, const std::stop_token &stop)
{
    // A task and its reverse share the result.
    const bool inOrder = view.source->key <= view.target->key;
    const Domain &first = inOrder ? *view.source : *view.target;
    const Domain &second = inOrder ? *view.target : *view.source;
    const std::vector domains{centredDomain(first, stop), centredDomain(second, stop)};
    return *first.memo.get(fmt::format("{} {}", second.key, dimensions), [&] {
        const Matrix basis = principalAxes(domains, dimensions, stop).vectors;
        return IlsStart{basis, basis};
    });
}

IlsStart separateStart(const TrainingView &view, Index dimensions, const std::stop_token &stop)
{
    if (view.shots.size() == 0)
        throw InputError("a separate start needs labelled target rows: use the semi protocol");
    const CentredDomain source = centredDomain(*view.source, stop);
    const CentredDomain target = centredDomain(*view.target, stop);
    const SymmetricEigen sourceAxes = principalAxes({source}, dimensions, stop);
    const SymmetricEigen targetAxes = principalAxes({target}, dimensions, stop);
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
