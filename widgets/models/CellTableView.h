#pragma once

#include "widgets/models/CellTableModel.h"
#include "widgets/style/Theme.h"

#include <QHeaderView>
#include <QTableView>

namespace shiftlab {

/// A table that owns its cells, with columns as wide as they are.
class CellTableView : public QTableView
{
public:
    explicit CellTableView(const char *name)
    {
        setObjectName(name);
        setModel(&m_model);
        styleTable(*this);
        setSortingEnabled(false);
        horizontalHeader()->setResizeContentsPrecision(100);
    }

    void setTable(CellTable table)
    {
        m_model.setTable(std::move(table));
        resizeColumnsToContents();
    }

private:
    CellTableModel m_model;
};

} // namespace shiftlab
