#pragma once

#include "core/linalg/Decompositions.h"
#include "core/model/Heads.h"

namespace shiftlab {

/// Kernel ridge regression on the classes' indicators. The first rows are its landmarks, so the
/// rows should be in random order. Distances are measured after each column is multiplied by its
/// weight.
KernelHead fitKernelRidge(const MatrixView &rows, const Labels &labels,
                          const RowVector &columnWeights, const std::stop_token &stop = {});

/// Divides the weighted columns by the root mean square distance between two of these rows.
Transform kernelScaleOf(const MatrixView &rows, const RowVector &columnWeights);

/// Fits smooth functions to values at some rows: the mean of a Gaussian process with Laplace's
/// kernel. One factorisation serves any number of functions.
class Interpolator
{
public:
    /// `noise` is the variance of the values' errors, against a variance of 1 for the function.
    Interpolator(Transform features, const MatrixView &rows, double noise,
                 const std::stop_token &stop = {});

    /// `values` has a row for each of the rows.
    KernelExpansion through(const Matrix &values) const;

private:
    Transform m_features;
    SharedMatrix m_landmarks;
    Cholesky m_kernel;
};

} // namespace shiftlab
