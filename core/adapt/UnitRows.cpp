#include "core/adapt/UnitRows.h"

#include "core/base/Threads.h"

#include <cmath>

namespace shiftlab {
namespace {

UnitDomain unitDomainOf(const Matrix &rows, const std::stop_token &stop)
{
    Vector factors(rows.rows());
    const auto measure = [&](Index first, Index size) {
        const Eigen::ArrayXd lengths = rows.middleRows(first, size).rowwise().norm();
        factors.segment(first, size) = (lengths > 0).select(lengths.inverse(), 0);
    };
    forEachBlock(rows.rows(), 1024, measure, stop);
    const Moments moments = columnMoments(rows, factors);
    auto covariance = std::make_shared<CovarianceOperator>(rows, moments, factors, stop);
    return {std::move(factors), moments.mean, std::move(covariance)};
}

/// A value that a task shares with its reverse: compute() gets the domains in one order for both.
template <typename Compute>
auto ofUnorderedPair(const TrainingView &view, Index count, const std::stop_token &stop,
                     Compute compute)
{
    const UnitDomains unit = unitDomains(view, stop);
    const std::size_t first = view.source->key <= view.target->key ? 0 : 1;
    return view.domain(first).memo.get(fmt::format("{} {}", view.domain(1 - first).key, count),
                                       [&] { return compute(*unit[first], *unit[1 - first]); });
}

} // namespace

Transform UnitDomain::centre() const
{
    return Transform().then(StageKind::UnitLength).shift(-mean);
}

UnitDomains unitDomains(const TrainingView &view, const std::stop_token &stop)
{
    UnitDomains domains;
    bothInParallel([&](std::size_t side) {
        const Domain &domain = view.domain(side);
        domains[side] = domain.memo.get({}, [&] { return unitDomainOf(*domain.rows, stop); });
    });
    return domains;
}

SymmetricEigen principalAxes(const CovarianceOperator &covariance, Index count,
                             const std::stop_token &stop)
{
    SymmetricEigen axes = covariance.axes(count, stop);
    if (axes.values.size() == 0 || axes.values[0] < 1e-24)
        throw InputError("scaled to length 1, as this method needs, the rows do not differ");
    return axes;
}

SharedMatrix sharedAxes(const TrainingView &view, Index count, const std::stop_token &stop)
{
    return ofUnorderedPair(view, count, stop, [&](const UnitDomain &a, const UnitDomain &b) {
        const auto sum = CovarianceOperator::sum(1, *a.covariance, 1, *b.covariance,
                                                 RowVector::Zero(a.mean.size()));
        return principalAxes(sum, count, stop).vectors;
    });
}

std::shared_ptr<const PooledScatter> pooledScatter(const TrainingView &view, Index axisCount,
                                                   const std::stop_token &stop)
{
    return ofUnorderedPair(view, axisCount, stop, [&](const UnitDomain &a, const UnitDomain &b) {
        const auto m = double(a.factors.size());
        const auto n = double(b.factors.size());
        const RowVector gap = b.mean - a.mean;
        auto matrix = CovarianceOperator::sum(m - 1, *a.covariance, n - 1, *b.covariance,
                                              std::sqrt(m * n / (m + n)) * gap);
        SymmetricEigen axes = principalAxes(matrix, axisCount, stop);
        return PooledScatter{a.mean + n / (m + n) * gap, std::move(matrix), std::move(axes)};
    });
}

} // namespace shiftlab
