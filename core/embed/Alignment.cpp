#include "core/embed/Alignment.h"

#include "core/linalg/Statistics.h"

namespace shiftlab {

Matrix fittedToView(Matrix points)
{
    if (points.size() == 0)
        return points;
    points.rowwise() -= ((points.colwise().minCoeff() + points.colwise().maxCoeff()) / 2).eval();
    const double reach =
        points.cols() > 2 ? points.rowwise().norm().maxCoeff() : points.cwiseAbs().maxCoeff();
    return reach > 0 ? points / reach : points;
}

Matrix alignedTo(const Matrix &points, const Matrix &reference)
{
    const Matrix centred = points.rowwise() - columnMeans(points);
    const SingularValues svd = singularValues(centred.transpose() * reference);
    return centred * (svd.left * svd.right.transpose());
}

Placement placeByDistance(const Matrix &distances, int dimensions)
{
    // Centring -D^2 / 2 on both sides gives the points' inner products.
    Matrix products = -distances.cwiseAbs2() / 2;
    products.rowwise() -= products.colwise().mean().eval();
    products.colwise() -= products.rowwise().mean().eval();
    const SymmetricEigen eigen = symmetricEigen(products);
    const Vector variances = eigen.values.cwiseMax(0);
    const Index kept = std::min<Index>(dimensions, variances.size());

    Placement placement{Matrix::Zero(distances.rows(), dimensions)};
    placement.coordinates.leftCols(kept) =
        eigen.vectors.leftCols(kept) * variances.head(kept).cwiseSqrt().asDiagonal();
    placement.varianceShare =
        variances.sum() > 0 ? variances.head(kept).sum() / variances.sum() : 1;
    return placement;
}

} // namespace shiftlab
