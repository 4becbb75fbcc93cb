#pragma once

#include "core/analysis/ReviewOrder.h"

#include <QAbstractTableModel>

namespace shiftlab {

/// Some of a target's samples, each with its label, its prediction and then its own columns.
class ReviewModel : public QAbstractTableModel
{
    Q_OBJECT

public:
    enum Field { Name, Label, Predicted, Probability, Unfamiliarity, FirstFeature };

    using QAbstractTableModel::QAbstractTableModel;

    void show(ReviewedSamples samples, Indices rows);
    /// The rows stay where they are.
    void setLabelling(Labelling labelling);

    const ReviewedSamples &samples() const { return m_samples; }
    const Indices &rows() const { return m_rows; }
    /// An audit's sample shows no prediction until it has a label, so that none is copied.
    bool hidesPrediction(Index row) const
    {
        return m_labelling.isAudited(row) && !m_labelling.labels.contains(row);
    }

    int rowCount(const QModelIndex &parent = {}) const override;
    int columnCount(const QModelIndex &parent = {}) const override;
    QVariant data(const QModelIndex &index, int role) const override;
    QVariant headerData(int section, Qt::Orientation orientation, int role) const override;

private:
    QString textOf(Index row, int column) const;
    QString tipOf(Index row) const;

    ReviewedSamples m_samples;
    Labelling m_labelling;
    Indices m_rows;
};

} // namespace shiftlab
