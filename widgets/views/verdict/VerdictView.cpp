#include "widgets/views/verdict/VerdictView.h"

#include "core/report/VerdictTables.h"
#include "core/report/VerdictText.h"
#include "widgets/document/Document.h"
#include "widgets/style/PlainText.h"
#include "widgets/style/Theme.h"
#include "widgets/views/common/SampleStrip.h"
#include "widgets/views/common/TaskPicker.h"

#include <QPushButton>

namespace shiftlab {

VerdictView::VerdictView(Document &document)
    : FigureView(document, "verdict", tr("Verdict")),
      m_task(new TaskPicker(document, &Adaptation::info())),
      m_next(new QPushButton),
      m_export(new QPushButton(qs(actionOf(NextStep::Export))))
{
    m_next->setObjectName("next-step");
    m_export->setObjectName("export-recommended");
    makePrimary(*m_next);
    controls().add(m_task);
    controls().add(m_next);
    controls().add(m_export);

    addProgress();

    const auto choose = [this](NextStep step) {
        if (const SharedRun run = recommendedRun())
            Q_EMIT stepChosen(step, run);
    };
    connect(m_next, &QPushButton::clicked, this,
            [this, choose] { choose(m_verdict ? m_verdict->next : NextStep::Export); });
    connect(m_export, &QPushButton::clicked, this, [choose] { choose(NextStep::Export); });
    connect(&figureWidget(), &FigureWidget::hotspotClicked, this, [this] {
        if (const SharedRun run = recommendedRun())
            Q_EMIT unfamiliarChosen(run);
    });
    connect(&document, &Document::labelsChanged, this, [this] { invalidate(); });
    connect(&document, &Document::replaced, this, [this] { m_verdict.reset(); });
}

bool VerdictView::isBusy() const
{
    return FigureView::isBusy()
           || std::ranges::any_of(std::views::values(m_thumbnails), &Thumbnails::isBusy);
}

SharedRun VerdictView::recommendedRun() const
{
    return m_verdict ? document().session().findRun(m_verdict->recommended) : nullptr;
}

Cached<Verdict> VerdictView::verdictOn(const std::vector<SharedRun> &runs)
{
    const Session &session = document().session();
    const Labelling labelling = session.labelling(runs.front()->spec.task.target());
    std::string inputs = keyOf(labelling);
    for (const SharedRun &run : runs)
        inputs += keyOf(run->id, run->name, session.spaceKey(run->spec));
    return cache().get<Verdict>(
        inputs, [runs, labelling, workspace = document().workspace()](JobContext &context) {
            return judge(runs, labelling, *workspace, context);
        });
}

SampleTile VerdictView::tileOf(const SampleRef &sample)
{
    const SharedDataset dataset = document().dataset(sample.dataset);
    const bool isThere = dataset && sample.row >= 0 && sample.row < dataset->size();
    SampleTile tile{sampleName(isThere ? dataset.get() : nullptr, sample.row)};
    if (!isThere || !dataset->images)
        return tile;
    const auto [entry, isNew] =
        m_thumbnails.try_emplace(sample.dataset, int(112 * devicePixelRatio()));
    if (isNew)
        connect(&entry->second, &Thumbnails::arrived, this, [this] { invalidate(); });
    entry->second.setImages(dataset->images);
    tile.picture = entry->second.of(sample.row).toImage();
    tile.hasPicture = true;
    return tile;
}

Content VerdictView::compose()
{
    const std::vector<SharedRun> runs = runsOnTask(document().session().runs, m_task->refresh());
    const auto [verdict, problem] = runs.empty() ? Cached<Verdict>() : verdictOn(runs);
    m_verdict =
        verdict && std::ranges::contains(verdict->runs, verdict->recommended, &RunEstimate::id)
            ? verdict
            : nullptr;
    m_next->setVisible(m_verdict != nullptr);
    m_export->setVisible(m_verdict && m_verdict->next != NextStep::Export);
    if (runs.empty())
        return Content::saying(
            tr("Choose a source and a target, and press Run. This page then says which run to use "
               "and what has shifted. It needs no target labels."));
    if (!m_verdict)
        return Content::saying(!problem.empty()     ? qs(problem)
                               : cache().isPaused() ? tr("Stopped")
                                                    : tr("Judging the runs…"));

    m_next->setText(qs(actionOf(verdict->next)));
    m_next->setToolTip(qs(adviceOf(verdict->next)));
    return {verdictFigure(*verdict, [this](const SampleRef &sample) { return tileOf(sample); }),
            [verdict = m_verdict] { return estimatesTable(*verdict); },
            {},
            {.aspect = 1.3}};
}

} // namespace shiftlab
