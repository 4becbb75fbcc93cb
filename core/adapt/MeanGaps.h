#pragma once

#include "core/base/Matrix.h"

namespace shiftlab {

/// The sum and the number of each class's rows.
struct ClassSums
{
    Matrix sums;
    Vector counts;

    ClassSums(int classCount, Index width)
        : sums(Matrix::Zero(classCount, width)), counts(Vector::Zero(classCount))
    {
    }

    /// Of the first labels.size() rows.
    template <typename Rows>
    ClassSums(const Rows &rows, const Labels &labels, int classCount)
        : ClassSums(classCount, rows.cols())
    {
        for (Index row = 0; row < std::ssize(labels); ++row)
            add(labels[row], rows.row(row).template cast<double>());
    }

    void add(int label, const auto &row)
    {
        sums.row(label) += row;
        ++counts[label];
    }
};

/// Rows G with G'G = X'M X, for the n x n discrepancy matrix of TCA, JDA and MEDA, which is never
/// formed: M = (1 - share) classes M0 + share sum(Mc), scaled to a Frobenius norm of 1. M0 measures
/// the gap between the domains' means, and Mc that within class c, if both sides have it.
Matrix meanGaps(const ClassSums &source, const ClassSums &target, double classShare);

} // namespace shiftlab
