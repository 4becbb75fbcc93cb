#include "core/adapt/UnitRows.h"

#include "core/base/Threads.h"
#include "core/linalg/Lanczos.h"

namespace shiftlab {
namespace {

/// In blocks, so that the rows are never copied whole.
RowVector meanOfUnitRows(const Matrix &rows, const std::stop_token &stop)
{
    constexpr Index blockRows = 128;
    const Transform unit = Transform().then(StageKind::UnitLength);
    const Index blockCount = (rows.rows() + blockRows - 1) / blockRows;
    Matrix blockMeans(blockCount, rows.cols());
    const auto average = [&](Index first, Index size) {
        const double share = double(size * blockCount) / double(rows.rows());
        blockMeans.row(first / blockRows) = share * columnMeans(unit(rows.middleRows(first, size)));
    };
    forEachBlock(rows.rows(), blockRows, average, stop);
    return columnMeans(blockMeans);
}

} // namespace

CentredDomain centredDomain(const Domain &domain, const std::stop_token &stop)
{
    return *domain.memo.get({}, [&] {
        const RowVector mean = meanOfUnitRows(*domain.rows, stop);
        const Transform centre = Transform().then(StageKind::UnitLength).shift(-mean);
        return CentredDomain{mean, centre,
                             std::make_shared<CovarianceOperator>(
                                 centre.inSinglePrecision(*domain.rows, stop), stop)};
    });
}

SymmetricEigen principalAxes(const std::function<Matrix(const MatrixView &)> &times, Index size,
                             Index count, const std::stop_token &stop)
{
    const bool fewOfMany = 10 * count < size;
    const SymmetricEigen eigen =
        fewOfMany
            ? lanczos([&](const Vector &v) -> Vector { return times(v); }, size, count, 1e-6, stop)
            : leadingEigen(times(Matrix::Identity(size, size)), count);
    const Index rank = numericalRank(eigen.values, 1e-6);
    if (rank == 0)
        throw InputError("scaled to length 1, as this method needs, the rows do not differ");
    return {eigen.values.head(rank), eigen.vectors.leftCols(rank)};
}

PooledScatter::PooledScatter(const TrainingView &view, std::stop_token stop)
    : m_domains(unorderedPair(view)),
      m_centred{centredDomain(*m_domains[0], stop), centredDomain(*m_domains[1], stop)},
      m_stop(std::move(stop))
{
    const double secondShare =
        double(m_domains[1]->size()) / double(view.source->size() + view.target->size());
    m_mean = m_centred[0].mean + secondShare * (m_centred[1].mean - m_centred[0].mean);
}

Matrix PooledScatter::times(const MatrixView &w) const
{
    Matrix product = Matrix::Zero(w.rows(), w.cols());
    for (std::size_t side = 0; side < 2; ++side) {
        const auto size = double(m_domains[side]->size());
        const RowVector offset = m_centred[side].mean - m_mean;
        const RowVector along = size * offset * w;
        product += (size - 1) * m_centred[side].covariance->times(w);
        product.noalias() += offset.transpose() * along;
    }
    return product;
}

std::shared_ptr<const SymmetricEigen> PooledScatter::axes(Index count) const
{
    return m_domains[0]->memo.get(fmt::format("pooled {} {}", m_domains[1]->key, count), [&] {
        return principalAxes([this](const MatrixView &w) { return times(w); }, m_mean.size(), count,
                             m_stop);
    });
}

std::array<const Domain *, 2> unorderedPair(const TrainingView &view)
{
    if (view.source->key <= view.target->key)
        return {view.source.get(), view.target.get()};
    return {view.target.get(), view.source.get()};
}

} // namespace shiftlab
