#pragma once

#include "core/run/Run.h"
#include "widgets/jobs/Debounce.h"
#include "widgets/views/View.h"
#include "widgets/views/common/Controls.h"
#include "widgets/views/common/ViewCache.h"
#include "widgets/views/figure/FigureWidget.h"
#include "widgets/views/figure/Printout.h"

class QLabel;
class QProgressBar;

namespace shiftlab {

class Document;
class RunPicker;
class TaskPicker;

/// Rows of cells under a header, for CSV.
using DataTable = std::vector<Strings>;

/// What a view shows at one moment.
struct Content
{
    Figure figure;

    /// The numbers behind it. Absent while there is nothing to export, and `notice` says why.
    std::function<DataTable()> data;
    QString notice;
    FigureShape shape;

    /// Only a notice, in the figure's place.
    static Content saying(const QString &notice);
};

/// A tab of controls above a figure. It composes the figure anew when the document, a control or
/// the palette changes, but only while it is visible; and it exports, and keeps its controls,
/// cameras and computed values in the session.
class FigureView : public View
{
    Q_OBJECT

public:
    std::string id() const override { return m_id; }
    QString title() const override { return m_title; }
    bool isBusy() const override;
    void exportTo(const Path &file, QSize size) override;

    /// As exportTo(), for a page.
    void exportOnPaper(const Path &file, const PageFormat &format);
    /// Throws an InputError that says why, if there is nothing to export yet.
    Printout printout(const PageFormat &format);

    FigureWidget &figureWidget() const { return *m_figure; }

protected:
    FigureView(Document &document, std::string id, QString title);

    /// Asks cache() for what it needs, and makes do with what is there.
    virtual Content compose() = 0;

    Document &document() const { return m_document; }
    Controls &controls() const { return *m_controls; }
    ViewCache &cache() { return m_cache; }

    struct Picked
    {
        Task task;
        std::vector<SharedRun> runs; ///< In order of id.
    };

    /// Adds the pickers of the task and of its runs. With no kind, they follow the plan's.
    void addPickers(const KindInfo *kind = nullptr);
    /// What the pickers say. They offer the finished runs, unless `isOffered` decides.
    Picked pick(const std::function<bool(const RunResult &)> &isOffered = {});
    /// For pages that are about every task or every run. Call it after pick().
    void hidePickers(bool ofTaskToo);

    /// Ends the current row of controls with the progress of background work, and Cancel.
    void addProgress();

    /// `moving` says that another change will follow at once.
    void invalidate(bool moving = false);

    // For what a view keeps in the session besides its controls. A missing setting reads as empty.
    virtual void saveSettings(Parameters & /*settings*/) const {}
    virtual void restoreSettings(Parameters & /*settings*/) {}

    void writeCsv(const Path &file, const DataTable &table) const;
    bool event(QEvent *event) override;

private:
    void refresh();
    /// The finished figure in that style, or an InputError.
    Content contentIn(const FigureStyle &style);
    void write(const Path &file, const Printout &printout);
    void showProgress();
    void save();
    void restore();

    Document &m_document;
    std::string m_id;
    QString m_title;
    Controls *m_controls;
    TaskPicker *m_taskPicker = nullptr;
    RunPicker *m_runPicker = nullptr;
    FigureWidget *m_figure;
    QLabel *m_openGlNotice;
    QProgressBar *m_progress = nullptr;
    QAbstractButton *m_cancel = nullptr;
    ViewCache m_cache;
    Content m_content;
    bool m_moving = false;
    Debounce m_refreshSoon{0, [this] { refresh(); }};
};

} // namespace shiftlab
