#pragma once

#include "core/data/Preview.h"

#include <QWidget>

class QLabel;
class QTabBar;
class QTabWidget;

namespace shiftlab {

class CellTableView;
class ColumnEditor;
class ProblemLabel;

/// A file as it would be read: for each domain, its first rows, its classes and its notes; and
/// for a table, its columns.
class PreviewPane : public QWidget
{
    Q_OBJECT

public:
    explicit PreviewPane(QWidget *parent = nullptr);

    void display(Preview preview);

    /// The columns that columnEditor() lists. After a refusal, they are those of the last reading
    /// that worked, so that the choice can be taken back.
    const std::vector<FileColumn> &columns() const { return m_columns; }
    ColumnEditor *columnEditor() const { return m_editor; }

private:
    void showDomain();

    Preview m_preview;
    std::vector<FileColumn> m_columns;
    QTabBar *m_domains;
    QLabel *m_summary;
    ProblemLabel *m_problem;
    QLabel *m_pictures;
    QTabWidget *m_pages;
    ColumnEditor *m_editor;
    CellTableView *m_rows;
    CellTableView *m_classes;
    QLabel *m_notes;
};

} // namespace shiftlab
