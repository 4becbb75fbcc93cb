#include "widgets/models/SampleModel.h"

#include "widgets/style/PlainText.h"

namespace shiftlab {

void SampleModel::show(SharedDataset dataset, Indices fileRows)
{
    beginResetModel();
    m_dataset = std::move(dataset);
    m_fileRows = std::move(fileRows);
    endResetModel();
}

int SampleModel::rowCount(const QModelIndex &parent) const
{
    return parent.isValid() ? 0 : int(m_fileRows.size());
}

int SampleModel::columnCount(const QModelIndex &parent) const
{
    if (parent.isValid() || !m_dataset)
        return 0;
    return FirstFeatureColumn + int(std::min(m_dataset->width(), mostFeatureColumns));
}

QVariant SampleModel::data(const QModelIndex &index, int role) const
{
    const bool feature = index.column() >= FirstFeatureColumn;
    if (role == Qt::TextAlignmentRole && feature)
        return int(Qt::AlignRight | Qt::AlignVCenter);
    if (!index.isValid() || role != Qt::DisplayRole)
        return {};
    const Index row = fileRow(index.row());
    if (feature)
        return QString::number(m_dataset->features(row, index.column() - FirstFeatureColumn), 'g',
                               4);
    if (index.column() == ClassColumn)
        return qs(m_dataset->classOf(row));
    return m_dataset->sampleNames.empty() ? tr("row %1").arg(row) : qs(m_dataset->sampleNames[row]);
}

QVariant SampleModel::headerData(int section, Qt::Orientation orientation, int role) const
{
    if (orientation != Qt::Horizontal)
        return {};
    const bool feature = section >= FirstFeatureColumn;
    if (role == Qt::TextAlignmentRole)
        return int((feature ? Qt::AlignRight : Qt::AlignLeft) | Qt::AlignVCenter);
    if (role != Qt::DisplayRole)
        return {};
    if (feature)
        return QString::number(section - FirstFeatureColumn + 1);
    return section == NameColumn ? tr("Sample") : tr("Class");
}

} // namespace shiftlab
