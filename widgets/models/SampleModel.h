#pragma once

#include "core/data/Dataset.h"

#include <QAbstractTableModel>

namespace shiftlab {

/// Some rows of a dataset: each sample's name, its class, and then its features.
class SampleModel : public QAbstractTableModel
{
    Q_OBJECT

public:
    enum Column { NameColumn, ClassColumn, FirstFeatureColumn };

    /// A header with more sections than this stalls the window.
    static constexpr Index mostFeatureColumns = 10000;

    using QAbstractTableModel::QAbstractTableModel;

    void show(SharedDataset dataset, Indices fileRows);
    const SharedDataset &dataset() const { return m_dataset; }
    Index fileRow(int row) const { return m_fileRows[row]; }

    int rowCount(const QModelIndex &parent = {}) const override;
    int columnCount(const QModelIndex &parent = {}) const override;
    QVariant data(const QModelIndex &index, int role) const override;
    QVariant headerData(int section, Qt::Orientation orientation, int role) const override;

private:
    SharedDataset m_dataset;
    Indices m_fileRows;
};

} // namespace shiftlab
