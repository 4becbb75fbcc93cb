#include "core/linalg/CovarianceOperator.h"

#include "core/base/Error.h"
#include "core/linalg/Products.h"

namespace shiftlab {

CovarianceOperator::CovarianceOperator(FloatMatrix centredRows, const std::stop_token &stop)
    : m_holdsRows(2 * centredRows.rows() < centredRows.cols()),
      m_scale(1 / double(std::max<Index>(centredRows.rows() - 1, 1)))
{
    if (m_holdsRows) {
        m_values = std::move(centredRows);
        return;
    }
    constexpr Index blockRows = 2048;
    const Index n = centredRows.rows();
    m_values.setZero(centredRows.cols(), centredRows.cols());
    for (Index first = 0; first < n; first += blockRows) {
        throwIfCancelled(stop);
        addColumnProducts(centredRows.middleRows(first, std::min(blockRows, n - first)), m_values);
    }
    mirrorLower(m_values);
}

Matrix CovarianceOperator::times(const MatrixView &w) const
{
    const FloatMatrix single = w.cast<float>();
    FloatMatrix product = m_values * single;
    if (m_holdsRows)
        product = m_values.transpose() * product;
    return m_scale * product.cast<double>();
}

} // namespace shiftlab
