#include "widgets/panels/ResultsPanel.h"

#include "core/analysis/Summary.h"
#include "widgets/document/Document.h"
#include "widgets/models/ResultTables.h"
#include "widgets/style/PlainText.h"
#include "widgets/style/Theme.h"

#include <QBoxLayout>
#include <QHeaderView>
#include <QLabel>
#include <QScopedValueRollback>
#include <QScrollBar>
#include <QTableView>

#include <set>

namespace shiftlab {
namespace {

QTableView *tableFor(CellTableModel &model, const char *objectName)
{
    auto *table = new QTableView;
    table->setObjectName(objectName);
    table->setModel(&model);
    styleTable(*table);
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
      m_unscored(hintLabel(tr("The target has no labels to score these runs with. The Verdict tab "
                              "estimates their accuracy."))),
      m_details(hintLabel())
{
    QLabel *advice = hintLabel(tr("No results yet. Tick some methods on the left, and press Run."));
    advice->setAlignment(Qt::AlignCenter);
    addWidget(advice);

    m_summaryView->setSelectionMode(QAbstractItemView::NoSelection);
    m_runsView->horizontalHeader()->setStretchLastSection(true);
    m_details->setTextInteractionFlags(Qt::TextSelectableByMouse);
    auto *tables = new QWidget;
    auto *layout = new QVBoxLayout(tables);
    layout->addWidget(m_heading);
    layout->addWidget(m_summaryView);
    layout->addWidget(m_unscored);
    layout->addWidget(headingLabel(tr("Runs")));
    layout->addWidget(m_runsView, 1);
    layout->addWidget(m_details);
    addWidget(tables);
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
    const bool isScored = !shownScores(kind, runs).empty();
    m_heading->setText(qs(kind.scores.front().second) + ", %");
    m_heading->setVisible(isScored);
    m_summaryView->setVisible(isScored);
    m_unscored->setVisible(!isScored);
    setCurrentIndex(runs.empty() ? 0 : 1);
    // While a large study runs, its tables should not take the time from it.
    m_pause.start(60 + int(std::ssize(runs) / 2));
    m_isStale = false;
    m_tabulating.start(
        [&kind, runs](JobContext &) { return std::pair(summaryTable(runs), runTable(kind, runs)); },
        [this](std::pair<CellTable, CellTable> tables) {
            display(std::move(tables.first), std::move(tables.second));
        },
        1);
}

void ResultsPanel::display(CellTable summary, CellTable runs)
{
    m_summary.setTable(std::move(summary));
    m_runs.setTable(std::move(runs));
    m_summaryView->resizeColumnsToContents();
    for (int column = 0; column + 1 < m_runs.columnCount(); ++column) // The last one stretches.
        m_runsView->resizeColumnToContents(column);
    const int rows = std::clamp(m_summary.rowCount(), 1, 12);
    m_summaryView->setFixedHeight(m_summaryView->horizontalHeader()->sizeHint().height()
                                  + rows * m_summaryView->verticalHeader()->defaultSectionSize()
                                  + m_summaryView->horizontalScrollBar()->sizeHint().height() + 4);
}

void ResultsPanel::readChoice()
{
    const std::vector<int> ids = m_document.chosenRuns();
    const SharedRun single = ids.size() == 1 ? m_document.session().findRun(ids.front()) : nullptr;
    m_details->setText(single ? runDetails(*single)
                              : tr("Select a run to see it in the views beside the other methods "
                                   "on its task, or several to see just those."));
    if (m_syncing)
        return;
    const QScopedValueRollback syncing(m_syncing, true);
    const std::set<int> chosen(ids.begin(), ids.end());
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
