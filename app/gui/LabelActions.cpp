#include "app/gui/LabelActions.h"

#include "app/gui/RunActions.h"
#include "app/gui/ViewTabs.h"
#include "app/gui/Workbench.h"
#include "core/session/LabelFile.h"
#include "core/session/Refit.h"
#include "widgets/forms/FileDialogs.h"
#include "widgets/style/PlainText.h"
#include "widgets/views/review/ReviewView.h"
#include "widgets/views/verdict/VerdictView.h"

#include <QAction>
#include <QMenu>

namespace shiftlab {

LabelActions::LabelActions(Workbench &workbench, ViewTabs &tabs, RunActions &runs, QMenu &menu)
    : m_workbench(workbench), m_tabs(tabs), m_runs(runs)
{
    auto *verdict = tabs.findChild<VerdictView *>();
    auto *review = tabs.findChild<ReviewView *>();
    connect(verdict, &VerdictView::stepChosen, this, &LabelActions::take);
    connect(verdict, &VerdictView::unfamiliarChosen, this, [this, review](const SharedRun &run) {
        m_tabs.showTab("review");
        review->review(*run, ReviewScope::All, ReviewSort::Unfamiliarity);
    });
    connect(review, &ReviewView::refitRequested, this, &LabelActions::refit);

    menu.addSeparator();
    QAction *import = addMenuAction(menu,
                                    {"import-labels",
                                     tr("Import la&bels for the target…"),
                                     {},
                                     {},
                                     tr("A table with the column label, and row or name.")},
                                    this, [this] { importLabels(); });
    QAction *own = addMenuAction(
        menu,
        {"use-file-labels",
         tr("Learn from the labels in the target's &file"),
         {},
         {},
         tr("For a target whose file labels only some rows. They are then not scored.")},
        this, [this] { adopt(target()->name, {labelsInFile(*target())}); });
    QAction *save = addMenuAction(menu, {"export-labels", tr("Export the target's lab&els…")}, this,
                                  [this] { exportLabels(); });
    const auto enable = [=, this] {
        const SharedDataset dataset = target();
        import->setEnabled(dataset != nullptr);
        own->setEnabled(dataset && dataset->hasLabels());
        save->setEnabled(
            dataset && !m_workbench.document.session().labelling(dataset->name).labels.empty());
    };
    for (const auto signal :
         {&Document::datasetsChanged, &Document::planChanged, &Document::labelsChanged})
        connect(&workbench.document, signal, this, enable);
    connect(&tabs, &QTabWidget::currentChanged, this, enable);
    connect(&menu, &QMenu::aboutToShow, this, enable);
    enable();
}

void LabelActions::take(NextStep step, const SharedRun &run)
{
    auto *review = m_tabs.findChild<ReviewView *>();
    switch (step) {
    case NextStep::RunAuto: {
        RunSpec spec = run->spec;
        spec.method = resolvedMethods({{"auto"}}).front();
        m_workbench.attempt([&] { m_runs.submit({spec}); });
        break;
    }
    case NextStep::Label:
    case NextStep::Audit:
        m_tabs.showTab("review");
        review->review(*run, ReviewScope::All, ReviewSort::Doubt);
        step == NextStep::Label ? review->suggest() : review->audit();
        break;
    case NextStep::Refit:
        refit(run->spec.task);
        break;
    case NextStep::Export:
        m_runs.askToExport(run);
        break;
    }
}

void LabelActions::refit(const Task &task)
{
    if (m_workbench.attempt([&] { m_runs.submit(refitsOf(task, m_workbench.document.session())); }))
        m_tabs.showTab("verdict");
}

SharedDataset LabelActions::target() const
{
    const Document &document = m_workbench.document;
    if (const SharedRun reviewed = m_tabs.findChild<ReviewView *>()->run();
        reviewed && m_tabs.currentId() == "review")
        return document.dataset(reviewed->spec.task.target());
    return document.plan().conditions.adaptation() ? document.dataset(document.task().target())
                                                   : nullptr;
}

void LabelActions::importLabels()
{
    const SharedDataset dataset = target();
    const Path file =
        askOpenPath(m_workbench.window, FileKind::Work, tr("Labels for %1").arg(qs(dataset->name)));
    if (file.empty())
        return;
    Q_EMIT m_workbench.problem({});
    m_workbench.dataJobs.enqueue([this, file, dataset](Job &job) {
        job.start(
            [file, dataset](JobContext &context) { return readLabelFile(file, *dataset, context); },
            [this, dataset](const Labelling &read) {
                if (m_workbench.document.dataset(dataset->name) == dataset)
                    adopt(dataset->name, read);
            });
    });
}

void LabelActions::exportLabels()
{
    m_workbench.exportFile(
        "labels", {tr("CSV tables (*.csv)")},
        [dataset = target(), labelling = m_workbench.document.session().labelling(target()->name)](
            const Path &) { return labelsCsv(labelling, RowIds::of(*dataset)); });
}

void LabelActions::adopt(const std::string &dataset, const Labelling &more)
{
    Labelling labelling = m_workbench.document.session().labelling(dataset);
    addLabels(labelling, more);
    const std::string count = counted(std::ssize(more.labels), "label");
    m_workbench.history.label(dataset, labelling, "adding " + count);
    Q_EMIT m_workbench.news(
        tr("Added %1 to %2. Run or Refit learns from them.").arg(qs(count), qs(dataset)));
}

} // namespace shiftlab
