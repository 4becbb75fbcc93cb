#include "widgets/models/CellTableModel.h"

#include "core/base/Csv.h"
#include "widgets/style/PlainText.h"
#include "widgets/style/Theme.h"

#include <QGuiApplication>
#include <QPalette>

namespace shiftlab {
namespace {

QVariant alignment(bool number)
{
    return int((number ? Qt::AlignRight : Qt::AlignLeft) | Qt::AlignVCenter);
}

QVariant colourOf(Cell::Emphasis emphasis)
{
    if (emphasis == Cell::Emphasis::Quiet)
        return QGuiApplication::palette().color(QPalette::PlaceholderText);
    if (emphasis == Cell::Emphasis::Good || emphasis == Cell::Emphasis::Link)
        return emphasis == Cell::Emphasis::Good ? auxiliaryColour() : sourceColour();
    return emphasis == Cell::Emphasis::Error ? errorColour() : QVariant();
}

} // namespace

void CellTableModel::setTable(CellTable table)
{
    beginResetModel();
    m_table = std::move(table);
    if (m_sortColumn >= 0 && m_sortColumn < columnCount()) {
        std::ranges::stable_sort(m_table.rows, [this](const CellRow &first, const CellRow &second) {
            const bool ascending = m_sortOrder == Qt::AscendingOrder;
            const Cell &a = (ascending ? first : second).cells[m_sortColumn];
            const Cell &b = (ascending ? second : first).cells[m_sortColumn];
            return std::tie(a.number, a.text) < std::tie(b.number, b.text);
        });
    }
    endResetModel();
}

std::string CellTableModel::csv() const
{
    Strings line;
    for (const QString &header : m_table.headers)
        line.push_back(header.simplified().toStdString());
    std::string text = csvLine(line);
    for (const CellRow &row : m_table.rows) {
        std::ranges::transform(row.cells, line.begin(), [](const Cell &cell) {
            return cell.number
                       ? formatReal(*cell.number)
                       : (cell.exported.isEmpty() ? cell.text : cell.exported).toStdString();
        });
        text += csvLine(line);
    }
    return text;
}

int CellTableModel::rowCount(const QModelIndex &parent) const
{
    return parent.isValid() ? 0 : int(m_table.rows.size());
}

int CellTableModel::columnCount(const QModelIndex &parent) const
{
    return parent.isValid() ? 0 : int(m_table.headers.size());
}

QVariant CellTableModel::data(const QModelIndex &index, int role) const
{
    if (!index.isValid())
        return {};
    const Cell &cell = m_table.rows[index.row()].cells[index.column()];
    QFont bold;
    bold.setBold(true);
    switch (role) {
    case Qt::DisplayRole:
        return cell.text;
    case Qt::ToolTipRole:
        return plainToolTip(cell.toolTip);
    case Qt::TextAlignmentRole:
        return alignment(cell.number.has_value());
    case Qt::ForegroundRole:
        return colourOf(cell.emphasis);
    case Qt::BackgroundRole:
        return cell.emphasis == Cell::Emphasis::Best ? QGuiApplication::palette().highlight()
                                                     : QVariant();
    case Qt::FontRole:
        return cell.emphasis == Cell::Emphasis::Strong || cell.emphasis == Cell::Emphasis::Best
                   ? bold
                   : QVariant();
    default:
        return {};
    }
}

QVariant CellTableModel::headerData(int section, Qt::Orientation orientation, int role) const
{
    if (orientation != Qt::Horizontal || section >= columnCount())
        return {};
    if (role == Qt::TextAlignmentRole)
        return alignment(holdsNumbers(section));
    if (role == Qt::ToolTipRole)
        return plainToolTip(m_table.headerTips.value(section));
    return role == Qt::DisplayRole ? m_table.headers[section] : QVariant();
}

void CellTableModel::sort(int column, Qt::SortOrder order)
{
    m_sortColumn = column;
    m_sortOrder = order;
    setTable(m_table);
}

bool CellTableModel::holdsNumbers(int column) const
{
    return std::ranges::any_of(
        m_table.rows, [&](const CellRow &row) { return row.cells[column].number.has_value(); });
}

} // namespace shiftlab
