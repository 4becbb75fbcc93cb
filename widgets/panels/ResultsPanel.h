#pragma once

#include "widgets/jobs/Job.h"
#include "widgets/models/CellTableModel.h"

#include <QStackedWidget>
#include <QTimer>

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
    bool isBusy() const { return m_tabulating.isRunning() || m_isStale; }

private:
    void refresh();
    void display(CellTable summary, CellTable runs);
    void readChoice();
    void writeChoice();

    Document &m_document;
    CellTableModel m_summary;
    CellTableModel m_runs;
    QTableView *m_summaryView;
    QTableView *m_runsView;
    QLabel *m_heading;
    QLabel *m_unscored;
    QLabel *m_details;
    bool m_syncing = false;
    Job m_tabulating;
    QTimer m_pause; ///< After a refresh.
    bool m_isStale = false;
};

} // namespace shiftlab
