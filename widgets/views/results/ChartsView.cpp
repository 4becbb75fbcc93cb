#include "widgets/views/results/ChartsView.h"

#include "core/analysis/Comparison.h"
#include "widgets/document/Document.h"
#include "widgets/style/PlainText.h"
#include "widgets/views/common/Spaces.h"
#include "widgets/views/results/SweepFigure.h"
#include "widgets/views/results/WinnersFigure.h"

#include <QLayout>

namespace shiftlab {

ChartsView::ChartsView(Document &document)
    : FigureView(document, "charts", tr("Charts")), m_strip(new SampleStrip)
{
    layout()->addWidget(m_strip);

    controls().addChoice("page", {},
                         {{"confusion", tr("Confusion matrices")},
                          {"gain", tr("Gain by class")},
                          {"tasks", tr("Tasks and methods")},
                          {"sweeps", tr("Sweeps")}});

    addPickers();
    addProgress();
    connect(&figureWidget(), &FigureWidget::hotspotClicked, this, &ChartsView::showCell);
    connect(m_strip, &SampleStrip::closed, this, [this] { this->document().setSelection({}); });
    connect(&controls(), &Controls::changed, this, &ChartsView::clearCell);
    for (const auto signal :
         {&Document::shownTaskChanged, &Document::runsChanged, &Document::selectionChanged})
        connect(&document, signal, this, &ChartsView::clearCell);
}

std::optional<ScoredRun> ChartsView::scored(const Space &space)
{
    const auto execute = [space](JobContext &context) {
        const SharedRun control = space.result(context.stop());
        if (!control)
            throw InputError("there is no run without adaptation");
        return *control->classified();
    };
    const auto computed = space.run ? nullptr : cache().get<Classified>(space.key, execute).value;
    const Classified *outcome = space.run ? space.run->classified() : computed.get();
    if (!outcome)
        return std::nullopt;
    const std::optional<double> accuracy =
        scoreOf(outcome->heldOut.score(outcome->predictions.labels), accuracyScore);
    if (!accuracy)
        return std::nullopt;
    const Labels truth = outcome->heldOut.scoredTruth();
    return ScoredRun{qs(space.title), *accuracy,
                     std::ssize(truth) - std::ranges::count(truth, noLabel), Confusion(*outcome)};
}

Content ChartsView::compose()
{
    m_matrices.clear();
    const auto [task, runs] = pick();
    const std::string page = controls().value("page");
    if (page == "sweeps" || page == "tasks") {
        hidePickers(true);
        const std::vector<SharedRun> all = runsOfKind(document().session().runs, task.kind());
        return page == "sweeps" ? sweepContent(sweepCurves(all)) : winnersContent(summarise(all));
    }
    if (&task.kind() == &Retrieval::info())
        return Content::saying(tr(
            "These charts are for classifiers. Those of retrieval runs are in the Retrieval tab."));
    if (runs.empty())
        return Content::saying(
            tr("Run a method, or tick one of its runs above, to see which classes it gets right."));
    if (!runs.front()->accuracy())
        return Content::saying(
            runs.front()->spec.is<Transfer>()
                ? tr("These charts need one class a sample.")
                : tr("The target has no labels, so its predictions cannot be scored."));
    if (page == "gain" && runs.front()->spec.is<Transfer>())
        return Content::saying(tr("Gains are over no adaptation. The Transfer tab compares the "
                                  "levels of a transfer run."));

    const std::vector<Space> spaces = spacesOf(document(), runs);
    m_task = spaces.front().spec.task;
    if (page == "gain")
        return gainPage(spaces);
    for (const Space &space : spaces) {
        if (const std::optional<ScoredRun> run = scored(space))
            m_matrices.push_back(*run);
    }
    return confusionContent(m_matrices, m_cell, captionOf(spaces.front().spec));
}

Content ChartsView::gainPage(const std::vector<Space> &spaces)
{
    std::vector<std::pair<ScoredRun, ScoredRun>> pairs;
    for (const Space &space : spaces) {
        const SharedRun found = controlAmong(document().session().runs, space.spec);
        if (found == space.run)
            continue;
        const std::optional<ScoredRun> run = scored(space);
        const std::optional<ScoredRun> control =
            scored(found ? spaceOf(document(), found->spec, found)
                         : controlSpaceOf(document(), space.spec));
        if (run && control)
            pairs.emplace_back(*run, *control);
    }
    if (pairs.empty())
        return Content::saying(cache().job().isRunning()
                                   ? tr("Computing…")
                                   : tr("This needs a run of a method that adapts."));
    return gainContent(pairs, captionOf(spaces.front().spec));
}

void ChartsView::showCell(const Hotspot &cell)
{
    const auto [index, truth, predicted] = cell.ids;
    if (index >= std::ssize(m_matrices))
        return;
    const Confusion &confusion = m_matrices[index].confusion;
    const auto found = confusion.cells().find({truth, predicted});
    if (found == confusion.cells().end())
        return;
    const Indices &rows = found->second;
    document().setSelection({{m_task.target(), rows}});

    const QString className = qs(confusion.classNames()[truth]);
    std::vector<SampleStrip::Sample> samples;
    for (const Index row : rows | std::views::take(SampleStrip::mostSamples))
        samples.push_back({document().dataset(m_task.target()), row, className});
    m_strip->setSamples(
        tr("%1 of class %2, predicted as %3 with %4. They are selected in the other tabs too.")
            .arg(qs(counted(std::ssize(rows), "sample")), className,
                 qs(confusion.classNames()[predicted]), m_matrices[index].title),
        std::move(samples));
    m_cell = cell.ids;
    invalidate();
}

void ChartsView::clearCell()
{
    m_strip->clear();
    m_cell.reset();
    invalidate();
}

} // namespace shiftlab
