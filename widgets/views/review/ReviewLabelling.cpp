#include "widgets/document/Document.h"
#include "widgets/document/RunHistory.h"
#include "widgets/views/review/ClassPalette.h"
#include "widgets/views/review/PictureGrid.h"
#include "widgets/views/review/ReviewView.h"

#include <QKeyEvent>
#include <QScopedValueRollback>
#include <QTableView>

// The review's selection, and the keys that label it.

namespace shiftlab {

QAbstractItemView &ReviewView::sampleView() const
{
    if (m_samples.dataset && m_samples.dataset->images)
        return *m_grid;
    return *m_table;
}

Indices ReviewView::selectedRows() const
{
    Indices rows;
    for (const QItemSelectionRange &range : m_grid->selectionModel()->selection())
        rows.insert(rows.end(), m_model.rows().begin() + range.top(),
                    m_model.rows().begin() + range.bottom() + 1);
    std::ranges::sort(rows);
    rows.erase(std::ranges::unique(rows).begin(), rows.end());
    return rows;
}

void ReviewView::readSelection()
{
    if (m_syncing || !m_model.samples().dataset)
        return;
    const QScopedValueRollback syncing(m_syncing, true);
    const Indices selected = m_document.selection()[m_model.samples().dataset->name];
    const auto isSelected = [&](int place) {
        return place < m_model.rowCount()
               && std::ranges::binary_search(selected, m_model.rows()[place]);
    };
    QItemSelection selection;
    for (int first = 0; first < m_model.rowCount(); ++first) {
        if (!isSelected(first))
            continue;
        int last = first;
        while (isSelected(last + 1))
            ++last;
        selection.select(m_model.index(first, 0), m_model.index(last, m_model.columnCount() - 1));
        first = last;
    }
    m_grid->selectionModel()->select(selection, QItemSelectionModel::ClearAndSelect);
    if (!selection.isEmpty())
        m_grid->selectionModel()->setCurrentIndex(selection.front().topLeft(),
                                                  QItemSelectionModel::NoUpdate);
}

void ReviewView::writeSelection()
{
    if (m_syncing || !m_model.samples().dataset)
        return;
    const QScopedValueRollback syncing(m_syncing, true);
    m_document.setSelection({{m_model.samples().dataset->name, selectedRows()}});
}

void ReviewView::label(const std::function<std::optional<std::string>(Index)> &classOf,
                       bool advance)
{
    if (!m_samples.dataset)
        return;
    const std::string target = m_samples.dataset->name;
    Labelling labelling = m_document.session().labelling(target);
    Index count = 0;
    for (const Index row : selectedRows()) {
        const std::optional<std::string> name = classOf(row);
        if (!name)
            continue;
        ++count;
        if (name->empty())
            labelling.labels.erase(row);
        else
            labelling.labels[row] = *name;
    }
    if (count == 0)
        return;
    m_history.label(target, labelling, "labelling " + counted(count, "sample"));

    int last = 0;
    for (const QItemSelectionRange &range : m_grid->selectionModel()->selection())
        last = std::max(last, range.bottom());
    if (advance && last + 1 < m_model.rowCount()) {
        m_grid->selectionModel()->setCurrentIndex(m_model.index(last + 1, 0),
                                                  QItemSelectionModel::ClearAndSelect
                                                      | QItemSelectionModel::Rows);
    }
}

bool ReviewView::takeKey(const QKeyEvent &key)
{
    if (key.modifiers().testAnyFlags(Qt::ControlModifier | Qt::AltModifier | Qt::MetaModifier))
        return false;
    const int code = key.key();
    if (code == Qt::Key_Return || code == Qt::Key_Enter || code == Qt::Key_Space) {
        const GivenLabels &labels = m_document.session().labelling(m_samples.dataset->name).labels;
        const auto accepted = [&](Index row) -> std::optional<std::string> {
            if (labels.contains(row)) // A label is the user's word, and no prediction replaces it.
                return labels.at(row);
            if (m_model.hidesPrediction(row) || m_samples.predictedClass(row).empty())
                return std::nullopt;
            return std::string(m_samples.predictedClass(row));
        };
        label(accepted, true);
    } else if (code >= Qt::Key_0 && code <= Qt::Key_9) {
        if (std::string name = m_palette->classOfDigit(code - Qt::Key_0); !name.empty())
            label([&](Index) { return name; }, true);
    } else if (code == Qt::Key_Delete || code == Qt::Key_Backspace) {
        label([](Index) { return ""; }, false);
    } else if (code == Qt::Key_L) {
        m_palette->startTyping();
    } else {
        return false;
    }
    return true;
}

bool ReviewView::eventFilter(QObject *watched, QEvent *event)
{
    if (event->type() == QEvent::KeyPress && m_samples.dataset
        && takeKey(*static_cast<QKeyEvent *>(event)))
        return true;
    return View::eventFilter(watched, event);
}

} // namespace shiftlab
