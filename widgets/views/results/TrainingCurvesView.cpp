#include "widgets/views/results/TrainingCurvesView.h"

#include "core/analysis/Verdict.h"
#include "core/run/Registry.h"
#include "widgets/document/Document.h"
#include "widgets/jobs/RunQueue.h"
#include "widgets/style/PlainText.h"
#include "widgets/views/common/Spaces.h"
#include "widgets/views/results/TrainingFigure.h"

namespace shiftlab {

TrainingCurvesView::TrainingCurvesView(Document &document, const RunQueue &queue)
    : FigureView(document, "training", tr("Training")), m_queue(queue)
{
    addPickers();
    controls().addCheck("smooth", tr("Smooth noisy curves"), true);
    controls().addCheck("logarithmic", tr("Logarithmic scale"), false);
    controls().addSpace();
    connect(&queue, &RunQueue::progressed, &m_followSoon, &Debounce::request);
    connect(&queue, &RunQueue::changed, &m_followSoon, &Debounce::request);
}

Content TrainingCurvesView::compose()
{
    // The curves of a run that failed or was cancelled may show why.
    const auto [task, runs] = pick([](const RunResult &run) { return !run.log.curves.empty(); });
    std::vector<Training> trainings;
    std::optional<RunSpec> first;
    const auto add = [&](const RunSpec &spec, const std::string &name, const QString &state,
                         const std::vector<Curve> &curves) {
        if (!first)
            first = spec;
        trainings.push_back({qs(name.empty() ? titleOf(spec, *first) : name) + state,
                             qs(describe(MethodChoice{spec.method.id})), curves});
    };
    for (const SharedRun &run : runs)
        add(run->spec, run->name,
            run->status == RunStatus::Done ? "" : qs(" (" + nameOf(run->status) + ')'),
            run->log.curves);
    for (const QueuedRun &run : m_queue.runs()) {
        if (!run.curves.empty() && withoutLabels(run.spec.task) == task)
            add(run.spec, {}, tr(" (running)"), run.curves);
    }
    if (!first)
        return Content::saying(
            tr("Run a method that trains step by step, such as ILS, to see its curves."));
    return trainingContent(trainings, controls().isChecked("logarithmic"),
                           controls().isChecked("smooth"), captionOf(*first));
}

} // namespace shiftlab
