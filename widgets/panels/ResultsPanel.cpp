#include "widgets/panels/ResultsPanel.h"

#include "core/analysis/Summary.h"
#include "widgets/document/Document.h"
#include "widgets/models/ResultTables.h"
#include "widgets/panels/RunNotes.h"
#include "widgets/style/PlainText.h"
#include "widgets/style/Theme.h"

#include <QBoxLayout>
#include <QHeaderView>
#include <QLabel>
#include <QScopedValueRollback>
#include <QScrollBar>
#include <QTableView>

#include <QSplitter>
#include <QTabBar>
#include <set>

namespace shiftlab {
namespace {

QTableView *tableFor(CellTableModel &model, const char *objectName)
{
    auto *table = new QTableView;
    table->setObjectName(objectName);
    table->setModel(&model);
    styleTable(*table);
    table->setFrameShape(QFrame::NoFrame);
    table->horizontalHeader()->setMinimumSectionSize(20);
    table->horizontalHeader()->setSortIndicator(-1, Qt::AscendingOrder);
    table->horizontalHeader()->setMaximumSectionSize(60 * table->fontMetrics().averageCharWidth());
    table->setSortingEnabled(true);
    return table;
}

} // namespace

ResultsPanel::ResultsPanel(Document &document, QWidget *parent)
    : QStackedWidget(parent),
      m_document(document),
      m_summaryView(tableFor(m_summary, "summary")),
      m_runsView(tableFor(m_runs, "runs")),
      m_heading(headingLabel({})),
      m_page(new QTabBar),
      m_note(hintLabel()),
      m_notes(new RunNotes)
{
    QLabel *advice = hintLabel(tr("No results yet. Tick some methods on the left, and press Run."));
    advice->setAlignment(Qt::AlignCenter);
    addWidget(advice);

    addWidget(buildTables());
    setContextMenuPolicy(Qt::ActionsContextMenu);

    connect(&document, &Document::runsChanged, this, [this] {
        m_isStale = true;
        if (!m_pause.isActive())
            refresh();
    });
    m_pause.setSingleShot(true);
    m_pause.callOnTimeout(this, [this] {
        if (m_isStale && m_tabulating.isRunning())
            m_pause.start();
        else if (m_isStale)
            refresh();
    });
    connect(&document, &Document::planChanged, this, [this, kind = &document.kind()]() mutable {
        if (std::exchange(kind, &m_document.kind()) != &m_document.kind())
            refresh();
    });
    connect(&document, &Document::replaced, this, [this] {
        display({}, {}); // Their ids mean other runs now.
        m_pause.stop();
    });
    connect(&document, &Document::chosenRunsChanged, this, &ResultsPanel::readChoice);
    connect(&m_runs, &CellTableModel::modelReset, this, &ResultsPanel::readChoice);
    connect(m_runsView->selectionModel(), &QItemSelectionModel::selectionChanged, this,
            &ResultsPanel::writeChoice);
}

QWidget *ResultsPanel::buildTables()
{
    m_summaryView->setSelectionMode(QAbstractItemView::NoSelection);
    m_runsView->horizontalHeader()->setStretchLastSection(true);
    m_note->setObjectName("summary-note");
    m_page->setObjectName("summary-page");
    m_page->setDrawBase(false);
    m_page->addTab(tr("By task"));
    m_page->addTab(tr("Means and gains"));
    connect(m_page, &QTabBar::currentChanged, this, &ResultsPanel::showSummary);

    auto *heading = new QHBoxLayout;
    heading->addWidget(m_heading, 1);
    heading->addWidget(m_page);
    auto *below = new QSplitter;
    below->addWidget(m_runsView);
    below->addWidget(m_notes);
    below->setSizes({700, 260});

    auto *tables = new QWidget;
    auto *layout = new QVBoxLayout(tables);
    layout->setContentsMargins(12, 2, 12, 4);
    layout->setSpacing(2);
    layout->addLayout(heading);
    layout->addWidget(m_summaryView);
    layout->addWidget(m_note);
    layout->addSpacing(10);
    layout->addWidget(headingLabel(tr("Runs and their notes")));
    layout->addWidget(below, 1);
    return tables;
}

std::string ResultsPanel::runsCsv()
{
    const KindInfo &kind = m_document.kind();
    m_runs.setTable(runTable(kind, runsOfKind(m_document.session().runs, kind)));
    return m_runs.csv();
}

void ResultsPanel::refresh()
{
    const KindInfo &kind = m_document.kind();
    const std::vector<SharedRun> runs = runsOfKind(m_document.session().runs, kind);
    setCurrentIndex(runs.empty() ? 0 : 1);
    // While a large study runs, its tables should not take the time from it.
    m_pause.start(60 + int(std::ssize(runs) / 2));
    m_isStale = false;
    m_tabulating.start(
        [&kind, runs](JobContext &) { return std::pair(summariesOf(runs), runTable(kind, runs)); },
        [this](std::pair<Summaries, CellTable> tables) {
            display(std::move(tables.first), std::move(tables.second));
        },
        1);
}

void ResultsPanel::display(Summaries summaries, CellTable runs)
{
    m_summaries = std::move(summaries);
    showSummary();
    m_runs.setTable(std::move(runs));
    const CellTable &table = m_runs.table();
    for (int column = 0; column < m_runs.columnCount(); ++column) {
        const auto textIn = [column](const CellRow &row) { return row.cells[column].text; };
        const bool isDull =
            (table.headers[column] == "Conditions" || table.headers[column] == "Trial")
            && std::ranges::adjacent_find(table.rows, std::not_equal_to(), textIn)
                   == table.rows.end();
        m_runsView->setColumnHidden(column, isDull);
        if (column + 1 < m_runs.columnCount()) // The last one stretches.
            m_runsView->resizeColumnToContents(column);
    }
}

void ResultsPanel::showSummary()
{
    const bool isScored = !m_summaries.byTask.rows.empty();
    const bool isByTask = m_page->currentIndex() == 0;
    for (QWidget *part : QWidgetList{m_heading, m_page, m_summaryView})
        part->setVisible(isScored);
    m_heading->setText(m_summaries.heading);
    m_note->setMargin(isScored ? 0 : 8);
    m_note->setText(!isScored  ? tr("No run has a score. For a target without labels, the Verdict "
                                    "tab estimates the accuracy.")
                    : isByTask ? m_summaries.note
                               : "");
    m_summary.setTable(isByTask ? m_summaries.byTask : m_summaries.gains);
    m_summaryView->resizeColumnsToContents();
    const int rows = std::clamp(m_summary.rowCount(), 1, 12);
    m_summaryView->setFixedHeight(m_summaryView->horizontalHeader()->sizeHint().height()
                                  + rows * m_summaryView->verticalHeader()->defaultSectionSize()
                                  + m_summaryView->horizontalScrollBar()->sizeHint().height());
}

void ResultsPanel::readChoice()
{
    const std::vector<int> ids = m_document.chosenRuns();
    const std::set<int> chosen(ids.begin(), ids.end());
    std::vector<SharedRun> noted = runsOfKind(m_document.session().runs, m_document.kind());
    const auto isChosen = [&](const SharedRun &run) { return chosen.contains(run->id); };
    if (std::ranges::any_of(noted, isChosen))
        std::erase_if(noted, std::not_fn(isChosen));
    m_notes->display(noted);
    if (m_syncing)
        return;
    const QScopedValueRollback syncing(m_syncing, true);
    QItemSelection selection;
    for (int row = 0; row < m_runs.rowCount(); ++row) {
        if (chosen.contains(m_runs.table().rows[row].id))
            selection.select(m_runs.index(row, 0), m_runs.index(row, m_runs.columnCount() - 1));
    }
    m_runsView->selectionModel()->select(selection, QItemSelectionModel::ClearAndSelect);
}

void ResultsPanel::writeChoice()
{
    if (m_syncing)
        return;
    const QScopedValueRollback syncing(m_syncing, true);
    std::vector<int> ids;
    for (const QModelIndex &index : m_runsView->selectionModel()->selectedRows())
        ids.push_back(m_runs.table().rows[index.row()].id);
    m_document.chooseRuns(ids);
}

} // namespace shiftlab
