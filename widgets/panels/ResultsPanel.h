#pragma once

#include "widgets/jobs/Job.h"
#include "widgets/models/ResultTables.h"

#include <QStackedWidget>
#include <QTimer>

class QLabel;
class QTabBar;
class QTableView;

namespace shiftlab {

class Document;
class RunNotes;

/// Mean scores above a table of the runs of the plan's kind. The rows selected there are the
/// document's chosen runs, on which the Edit and Experiment menus act.
class ResultsPanel : public QStackedWidget
{
    Q_OBJECT

public:
    explicit ResultsPanel(Document &document, QWidget *parent = nullptr);

    std::string runsCsv();
    bool isBusy() const { return m_tabulating.isRunning() || m_isStale; }

private:
    void refresh();
    QWidget *buildTables();
    void display(Summaries summaries, CellTable runs);
    void showSummary();
    void readChoice();
    void writeChoice();

    Document &m_document;
    CellTableModel m_summary;
    CellTableModel m_runs;
    QTableView *m_summaryView;
    QTableView *m_runsView;
    QLabel *m_heading;
    QTabBar *m_page;
    QLabel *m_note;
    RunNotes *m_notes;
    Summaries m_summaries;
    bool m_syncing = false;
    Job m_tabulating;
    QTimer m_pause; ///< After a refresh.
    bool m_isStale = false;
};

} // namespace shiftlab
