#include "widgets/views/results/ChartsView.h"

#include "widgets/document/Document.h"
#include "widgets/style/PlainText.h"
#include "widgets/views/common/Spaces.h"
#include "widgets/views/results/SweepFigure.h"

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
    controls().addChoice("run", {});
    addProgress();
    connect(&figureWidget(), &FigureWidget::hotspotClicked, this, &ChartsView::showCell);
    connect(m_strip, &SampleStrip::closed, this, [this] { this->document().setSelection({}); });
    connect(&controls(), &Controls::changed, this, &ChartsView::clearCell);
    for (const auto signal : {&Document::comparedRunsChanged, &Document::selectionChanged})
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
    return ScoredRun{qs(space.title), *accuracy, Confusion(*outcome)};
}

Content ChartsView::compose()
{
    m_matrices.clear();
    const std::string page = controls().value("page");
    controls().setShown("run",
                        page != "tasks" && page != "sweeps" && !document().comparedRuns().empty());
    if (showsRetrieval(document()))
        return Content::saying(tr(
            "These charts are for classifiers. Those of retrieval runs are in the Retrieval tab."));
    if (page == "sweeps")
        return sweepContent(sweepCurves(document().session().runs));
    if (page == "tasks")
        return heatMapContent(summarise(document().session().runs));
    if (document().comparedRuns().empty())
        return Content::saying(tr("Run a method to see which classes it gets right."));
    if (!document().comparedRuns().front()->accuracy())
        return Content::saying(
            tr("The target has no labels, so its predictions cannot be scored."));
    if (page == "gain" && document().comparedRuns().front()->spec.is<Transfer>())
        return Content::saying(tr("Gains are over no adaptation. The Transfer tab compares the "
                                  "levels of a transfer run."));

    const std::vector<Space> spaces = comparedSpaces(document());
    m_task = spaces.front().spec.task;
    const QString caption =
        taskText(m_task) + ", " + qs(describe(spaces.front().spec.conditions)) + '.';
    Controls::Choices choices = choicesOf(spaces);
    if (page == "gain")
        choices.erase(choices.begin());
    choices.insert(choices.begin(), {"", tr("All runs")});
    controls().setChoices("run", choices);
    const std::string only = controls().value("run");

    std::vector<std::pair<ScoredRun, ScoredRun>> pairs;
    for (const Space &space : spaces) {
        if (!only.empty() && only != space.key)
            continue;
        const std::optional<ScoredRun> run = scored(space);
        if (run && page == "confusion") {
            m_matrices.push_back(*run);
        } else if (run && !space.isControl()) {
            if (const auto control = scored(controlSpaceOf(document(), space.spec)))
                pairs.emplace_back(*run, *control);
        }
    }
    if (!m_matrices.empty())
        return confusionContent(m_matrices, m_cell, caption);
    if (pairs.empty()) {
        return Content::saying(cache().job().isRunning()
                                   ? tr("Computing…")
                                   : tr("This needs runs both with and without adaptation."));
    }
    return gainContent(pairs, caption);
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
