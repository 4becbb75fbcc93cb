#pragma once

#include "widgets/jobs/Debounce.h"
#include "widgets/models/CellTableModel.h"

#include <QStackedWidget>

class QLabel;
class QTableView;

namespace shiftlab {

class Document;

/// Mean scores above a table of the runs of the plan's kind. The rows selected there are the
/// document's chosen runs, which the views compare.
class ResultsPanel : public QStackedWidget
{
    Q_OBJECT

public:
    explicit ResultsPanel(Document &document, QWidget *parent = nullptr);

    std::string runsCsv();

private:
    void refresh();
    void readChoice();
    void writeChoice();

    Document &m_document;
    CellTableModel m_summary;
    CellTableModel m_runs;
    QTableView *m_summaryView;
    QTableView *m_runsView;
    QLabel *m_heading;
    QLabel *m_details;
    bool m_syncing = false;
    Debounce m_refreshSoon{60, [this] { refresh(); }};
};

} // namespace shiftlab
