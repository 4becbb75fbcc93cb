#pragma once

#include "core/model/Heads.h"

#include <stop_token>

namespace shiftlab {

enum class LinearLoss {
    SquaredHinge, ///< One-against-all SVMs: sum over classes of max(0, 1 - y s)^2.
    Softmax,      ///< Multinomial logistic regression.
};

/// Returns the cross-entropy of one row's scores, and replaces them by its gradient.
double softmaxLoss(Eigen::Ref<RowVector> scores, int label);

/// |W|^2 / 2 + C sum_i u_i loss(W x_i + b, y_i), over the flat matrix [W b].
///
/// The rows are centred and scaled to a mean squared length of 1, so that C means the same for
/// any data. Unless they are given, the weights u_i give each class the same total, since the
/// target's class balance need not be the source's.
class LinearCost
{
public:
    /// Every label from 0 to the largest must occur. C is `relativeCost` times 0.1 (hinge) or 1.
    LinearCost(const MatrixView &rows, const Labels &labels, LinearLoss loss, double relativeCost,
               const Vector &rowWeights = {});

    /// SVMs for rows that may have several classes. `members` is rows x classes, of 1 and 0.
    LinearCost(const MatrixView &rows, const Matrix &members, double relativeCost);

    Index size() const { return m_classCount * m_rows.cols(); }
    double operator()(const Vector &point, Vector &gradient) const;

    /// [W b] for the rows as they were given.
    Matrix weightsAt(const Vector &point) const;

private:
    Matrix m_rows; ///< With a last column for the bias.
    Labels m_labels;
    Matrix m_signs; ///< In place of the labels, 1 or -1 for each row and class.
    LinearLoss m_loss;
    Index m_classCount;
    RowVector m_mean;
    double m_scale = 1;
    Vector m_rowCosts; ///< C u_i.
};

/// classes x (d + 1), with the bias last.
Matrix fitLinearModel(const MatrixView &rows, const Labels &labels, LinearLoss loss,
                      double relativeCost, const std::stop_token &stop = {});

Matrix fitLinearModel(const LinearCost &cost, const std::stop_token &stop);

/// Logistic regression with these weights for the rows, solved only as closely as probabilities
/// need. For standardised columns its C is 1, or 20 over their number if that is less.
LinearHead fitLogistic(const MatrixView &rows, Labels labels, const Vector &rowWeights,
                       const std::stop_token &stop = {});

/// n x classes.
Matrix linearScores(const Matrix &weights, const MatrixView &rows);

} // namespace shiftlab
