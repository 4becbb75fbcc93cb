#pragma once

#include <QAbstractTableModel>

#include <optional>

namespace shiftlab {

struct Cell
{
    enum class Emphasis { None, Strong, Best, Good, Quiet, Error, Link };

    QString text;
    std::optional<double> number; ///< Sorts and exports in place of the text, which is set right.
    QString toolTip;
    Emphasis emphasis = Emphasis::None;
    QString exported; ///< For CSV, if the text is only a summary.
};

struct CellRow
{
    int id = 0;
    std::vector<Cell> cells;
};

struct CellTable
{
    QStringList headers;
    std::vector<CellRow> rows;
    QStringList headerTips; ///< One for each header, or none.
};

/// A read-only table of ready-made cells, which keeps its order when the rows are replaced.
class CellTableModel : public QAbstractTableModel
{
    Q_OBJECT

public:
    using QAbstractTableModel::QAbstractTableModel;

    const CellTable &table() const { return m_table; }
    void setTable(CellTable table);
    std::string csv() const;

    int rowCount(const QModelIndex &parent = {}) const override;
    int columnCount(const QModelIndex &parent = {}) const override;
    QVariant data(const QModelIndex &index, int role) const override;
    QVariant headerData(int section, Qt::Orientation orientation, int role) const override;
    void sort(int column, Qt::SortOrder order) override;

private:
    bool holdsNumbers(int column) const;

    CellTable m_table;
    int m_sortColumn = -1;
    Qt::SortOrder m_sortOrder = Qt::AscendingOrder;
};

} // namespace shiftlab
