#pragma once

#include <Eigen/Core>

#include <memory>
#include <vector>

namespace shiftlab {

using Index = Eigen::Index;
using Indices = std::vector<Index>;

/// Data matrices hold one sample a row, so rows are contiguous.
template <typename Scalar>
using MatrixOf = Eigen::Matrix<Scalar, Eigen::Dynamic, Eigen::Dynamic, Eigen::RowMajor>;
using Matrix = MatrixOf<double>;
using FloatMatrix = MatrixOf<float>;
using Vector = Eigen::VectorXd;
using RowVector = Eigen::RowVectorXd;

/// A matrix, or a block of one, passed without a copy.
using MatrixView = Eigen::Ref<const Matrix>;
using SharedMatrix = std::shared_ptr<const Matrix>;

/// A class for each row, as an index into a list of class names.
using Labels = std::vector<int>;
inline constexpr int noLabel = -1;

inline SharedMatrix share(Matrix matrix)
{
    return std::make_shared<const Matrix>(std::move(matrix));
}

} // namespace shiftlab
