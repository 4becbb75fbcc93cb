#include "core/model/ClassScores.h"

#include "core/linalg/Stages.h"

namespace shiftlab {

Matrix softmaxRows(Matrix scores)
{
    applyStage({StageKind::Softmax}, scores);
    return scores;
}

Matrix unitSumRows(Matrix weights)
{
    applyStage({StageKind::UnitSum}, weights);
    return weights;
}

Labels bestClasses(const Matrix &scores)
{
    Labels best(scores.rows());
    for (Index row = 0; row < scores.rows(); ++row)
        scores.row(row).maxCoeff(&best[row]);
    return best;
}

Matrix oneHotRows(const Labels &labels, Index classCount)
{
    Matrix rows = Matrix::Zero(std::ssize(labels), classCount);
    for (Index row = 0; row < rows.rows(); ++row) {
        if (labels[row] != noLabel)
            rows(row, labels[row]) = 1;
    }
    return rows;
}

RowVector labelShares(const Labels &labels, Index classCount)
{
    RowVector counts = RowVector::Zero(classCount);
    for (const int label : labels)
        ++counts[label];
    return counts / std::max(counts.sum(), 1.0);
}

double meanConfidence(const Matrix &probabilities)
{
    return probabilities.rowwise().maxCoeff().mean();
}

Labels labelsAt(const Labels &labels, const Indices &rows)
{
    Labels chosen(rows.size());
    std::ranges::transform(rows, chosen.begin(), [&](Index row) { return labels[row]; });
    return chosen;
}

} // namespace shiftlab
