#pragma once

#include "core/data/Preview.h"

#include <QWidget>

class QLabel;
class QTabBar;

namespace shiftlab {

class CellTableView;
class ProblemLabel;

/// A file as it would be read: for each domain, its first rows, its classes and its notes.
class PreviewPane : public QWidget
{
    Q_OBJECT

public:
    explicit PreviewPane(QWidget *parent = nullptr);

    void display(Preview preview);

private:
    void showDomain();

    Preview m_preview;
    QTabBar *m_domains;
    QLabel *m_summary;
    ProblemLabel *m_problem;
    QLabel *m_pictures;
    CellTableView *m_rows;
    CellTableView *m_classes;
    QLabel *m_notes;
};

} // namespace shiftlab
