#pragma once

#include "core/adapt/TrainingView.h"

#include <Eigen/SparseCore>

namespace shiftlab {

/// Class scores for the target's rows, which neighbouring rows share. Rows are compared by cosine.
class LabelSpreading
{
public:
    /// Joins each of the target's rows to its five nearest, the more strongly the nearer they are.
    LabelSpreading(Matrix target, std::stop_token stop);

    /// n x classCount, and each row sums to 1. Every class must occur among the `labels` of the
    /// `known` rows. The `shots` are those of the target's rows whose class is certain.
    Matrix scores(Matrix known, const Labels &labels, const LabelledRows &shots,
                  int classCount) const;

    /// For each target row, the weighted mean of its neighbourhood.
    Matrix neighbourhoodMeans() const { return m_graph * m_target; }

private:
    Matrix ownScores(const Matrix &known, const Labels &labels, int classCount) const;

    Matrix m_target; ///< With rows of length 1.
    std::stop_token m_stop;
    Eigen::SparseMatrix<double, Eigen::RowMajor, Index> m_graph; ///< G. Each row sums to 1.
};

} // namespace shiftlab
