#pragma once

#include "widgets/jobs/Debounce.h"
#include "widgets/jobs/Job.h"
#include "widgets/views/View.h"

#include <QUndoStack>

class QLabel;
class QSpinBox;

namespace shiftlab {

class Controls;
class Document;
class HierarchyTree;
class ProblemLabel;
struct Hierarchy;

/// The hierarchy of the source's classes in a transfer plan, to import, learn, edit and export.
class HierarchyView : public View
{
    Q_OBJECT

public:
    explicit HierarchyView(Document &document);

    std::string id() const override { return "hierarchy"; }
    QString title() const override { return tr("Hierarchy"); }
    bool isBusy() const override;
    void exportTo(const Path &file, QSize size) override;

    /// A table, or nested folders.
    void import(const Path &path);

private:
    void showEvent(QShowEvent *event) override;
    void addControls();
    void followPlan();
    void refresh();
    void describe(const Hierarchy &hierarchy);
    void learnGroups();
    void askToExport();

    /// Makes the plan's table what `work` returns, as a step that can be undone, unless it is
    /// wrong.
    void change(std::function<std::string(JobContext &)> work);
    void setTable(const std::string &table);

    Document &m_document;
    Controls *m_controls;
    HierarchyTree *m_tree;
    QLabel *m_summary;
    ProblemLabel *m_problem;
    QSpinBox *m_groups;
    QWidget *m_start;
    QUndoStack m_undo;
    std::string m_table; ///< It outlasts a change to another kind of experiment.
    bool m_planIsTransfer = false;
    std::string m_shown; ///< What the tree was made from.
    Job m_reading;
    Job m_changing;
    Debounce m_refreshSoon{0, [this] { refresh(); }};
};

} // namespace shiftlab
