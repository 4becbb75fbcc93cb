#pragma once

#include "core/run/Run.h"
#include "widgets/jobs/Debounce.h"
#include "widgets/jobs/Job.h"
#include "widgets/views/View.h"
#include "widgets/views/review/ReviewModel.h"

class QAbstractButton;
class QAbstractItemView;
class QLabel;
class QLineEdit;
class QStackedWidget;
class QTableView;

namespace shiftlab {

class ClassPalette;
class Controls;
class Document;
class PictureGrid;
class RunHistory;
class TaskPicker;

/// The target's samples with a run's predictions, as pictures or rows, for the user to label.
class ReviewView : public View
{
    Q_OBJECT

public:
    ReviewView(Document &document, RunHistory &history);

    std::string id() const override { return "review"; }
    QString title() const override { return tr("Review"); }
    bool isBusy() const override;
    void exportTo(const Path &file, QSize size) override;

    const ReviewModel &model() const { return m_model; }
    /// The run under review, or null.
    SharedRun run() const { return m_run; }

    /// Shows that run's samples in this scope and order.
    void review(const RunResult &run, ReviewScope scope, ReviewSort sort);
    /// Shows the samples that are most worth labelling.
    void suggest();
    /// Shows the audit's samples, and draws more if all have their labels.
    void audit();

Q_SIGNALS:
    void refitRequested(const shiftlab::Task &task);

protected:
    void showEvent(QShowEvent *event) override;
    void hideEvent(QHideEvent *event) override;
    bool eventFilter(QObject *watched, QEvent *event) override;

private:
    void addControls();
    void followDocument();
    void setControls(const Parameters &values);

    void refresh();
    void chooseRun();
    void scoreSamples(const std::vector<SharedRun> &runs);
    void showRows();
    void showLabels();
    void showNotice(const QString &text);

    // In ReviewLabelling.cpp.
    QAbstractItemView &sampleView() const;
    Indices selectedRows() const;
    void readSelection();
    void writeSelection();
    /// `classOf` gives a row's new label, an empty one to clear it, or nothing to leave it.
    void label(const std::function<std::optional<std::string>(Index)> &classOf, bool advance);
    bool takeKey(const QKeyEvent &key);

    Document &m_document;
    RunHistory &m_history;
    ReviewModel m_model;
    Controls *m_controls;
    TaskPicker *m_task;
    QLineEdit *m_search;
    QAbstractButton *m_refit = nullptr;
    QStackedWidget *m_pages;
    QLabel *m_notice;
    PictureGrid *m_grid;
    QTableView *m_table;
    ClassPalette *m_palette;
    QLabel *m_status;

    SharedRun m_run;
    std::vector<SharedRun> m_scoredRuns; ///< Those that `m_samples` was scored against.
    ReviewedSamples m_samples;
    std::map<std::string, Indices> m_suggested; ///< By dataset.
    /// Held while the tab shows, so that a refit finds what the last fit has computed.
    std::shared_ptr<const Workspace> m_workspace;
    bool m_syncing = false;
    Job m_scoring;
    Job m_suggesting;
    Debounce m_refreshSoon{0, [this] { refresh(); }};
};

} // namespace shiftlab
