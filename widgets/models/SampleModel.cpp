#include "widgets/models/SampleModel.h"

#include "core/data/CellText.h"
#include "widgets/style/PlainText.h"

#include <cmath>

namespace shiftlab {
namespace {

/// Computed features get four digits. A table's numbers get as many as people write.
QString textOf(const Dataset &dataset, Index row, Index column)
{
    const double value = dataset.features(row, column);
    const Column &kind = columnOf(dataset, column);
    if (kind.type != ColumnType::Number || std::isnan(value))
        return qs(cellText(kind, value));
    return QString::number(value, 'g', kind.name.empty() ? 4 : 7);
}

} // namespace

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
    if (!index.isValid())
        return {};
    if (role == Qt::TextAlignmentRole)
        return headerData(index.column(), Qt::Horizontal, role);
    if (role != Qt::DisplayRole)
        return {};
    const Index row = fileRow(index.row());
    if (index.column() >= FirstFeatureColumn)
        return textOf(*m_dataset, row, index.column() - FirstFeatureColumn);
    if (index.column() == ClassColumn)
        return qs(m_dataset->classOf(row));
    return m_dataset->sampleNames.empty() ? tr("row %1").arg(m_dataset->fileRow(row))
                                          : qs(m_dataset->sampleNames[row]);
}

QVariant SampleModel::headerData(int section, Qt::Orientation orientation, int role) const
{
    if (orientation != Qt::Horizontal || section >= columnCount())
        return {};
    const bool feature = section >= FirstFeatureColumn;
    if (role == Qt::TextAlignmentRole) {
        const bool number =
            feature
            && columnOf(*m_dataset, section - FirstFeatureColumn).type == ColumnType::Number;
        return int((number ? Qt::AlignRight : Qt::AlignLeft) | Qt::AlignVCenter);
    }
    if (role != Qt::DisplayRole)
        return {};
    if (feature)
        return qs(columnTitle(*m_dataset, section - FirstFeatureColumn));
    return section == NameColumn ? tr("Sample") : tr("Class");
}

} // namespace shiftlab
