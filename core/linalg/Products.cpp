#include "core/linalg/Products.h"

#include <cblas.h>

namespace shiftlab {
namespace {

/// In tiles, so that both triangles stay in cache.
template <typename Scalar>
void mirror(MatrixOf<Scalar> &square)
{
    constexpr Index tile = 32;
    const Index n = square.rows();
    for (Index top = 0; top < n; top += tile) {
        for (Index column = top + 1; column < n; ++column) {
            for (Index row = top; row < std::min(top + tile, column); ++row)
                square(row, column) = square(column, row);
        }
    }
}

} // namespace

Matrix columnProducts(const MatrixView &x)
{
    Matrix products = Matrix::Zero(x.cols(), x.cols());
    addColumnProducts(x, products);
    mirrorLower(products);
    return products;
}

Matrix rowProducts(const MatrixView &x)
{
    if (x.size() == 0)
        return Matrix::Zero(x.rows(), x.rows());
    const int n = int(x.rows());
    Matrix products(n, n);
    cblas_dsyrk(CblasRowMajor, CblasLower, CblasNoTrans, n, int(x.cols()), 1, x.data(),
                int(x.outerStride()), 0, products.data(), n);
    mirrorLower(products);
    return products;
}

void addColumnProducts(const MatrixView &x, Matrix &sum)
{
    if (x.size() > 0) {
        cblas_dsyrk(CblasRowMajor, CblasLower, CblasTrans, int(x.cols()), int(x.rows()), 1,
                    x.data(), int(x.outerStride()), 1, sum.data(), int(sum.cols()));
    }
}

void addColumnProducts(const Eigen::Ref<const FloatMatrix> &x, FloatMatrix &sum)
{
    if (x.size() > 0) {
        cblas_ssyrk(CblasRowMajor, CblasLower, CblasTrans, int(x.cols()), int(x.rows()), 1,
                    x.data(), int(x.outerStride()), 1, sum.data(), int(sum.cols()));
    }
}

void addRowProducts(const Eigen::Ref<const FloatMatrix> &x, FloatMatrix &sum)
{
    if (x.size() > 0) {
        cblas_ssyrk(CblasRowMajor, CblasLower, CblasNoTrans, int(x.rows()), int(x.cols()), 1,
                    x.data(), int(x.outerStride()), 1, sum.data(), int(sum.cols()));
    }
}

void setRowProducts(float factor, const Eigen::Ref<const FloatMatrix> &x,
                    const Eigen::Ref<const FloatMatrix> &y, FloatMatrix &result)
{
    result.resize(x.rows(), y.rows());
    if (x.cols() == 0) {
        result.setZero();
        return;
    }
    cblas_sgemm(CblasRowMajor, CblasNoTrans, CblasTrans, int(x.rows()), int(y.rows()),
                int(x.cols()), factor, x.data(), int(x.outerStride()), y.data(),
                int(y.outerStride()), 0, result.data(), int(y.rows()));
}

void mirrorLower(Matrix &square)
{
    mirror(square);
}

void mirrorLower(FloatMatrix &square)
{
    mirror(square);
}

Matrix symmetrised(const Matrix &square)
{
    return (square + square.transpose()) / 2;
}

Matrix scaledTranspose(double factor, const Matrix &matrix)
{
    const int rows = int(matrix.rows());
    const int columns = int(matrix.cols());
    Matrix result(columns, rows);
    cblas_domatcopy(CblasRowMajor, CblasTrans, rows, columns, factor, matrix.data(), columns,
                    result.data(), rows);
    return result;
}

} // namespace shiftlab
