#include "core/adapt/Fitted.h"

namespace shiftlab {

Predictions Fitted::classifySource(const TrainingView &view, const std::stop_token &stop) const
{
    return classifyMapped(embedSource, classifier,
                          *(networkOutputs ? networkOutputs->source : view.source->rows), stop);
}

Predictions Fitted::classifyTarget(const TrainingView &view, const std::stop_token &stop) const
{
    return classifyMapped(embedTarget, classifier,
                          *(networkOutputs ? networkOutputs->target : view.target->rows), stop);
}

SharedMatrix embedLabelledRows(const TrainingView &view, const Transform &embedSource,
                               const Transform &embedTarget, const std::stop_token &stop)
{
    const bool wholeSource = view.labelled.size() == view.source->size() && view.shots.size() == 0;
    if (wholeSource && embedSource.stages.empty())
        return view.source->rows;
    Matrix rows = embedSource(*view.source->rows, view.labelled.rows, stop);
    rows.conservativeResize(view.labelled.size() + view.shots.size(), rows.cols());
    rows.bottomRows(view.shots.size()) = embedTarget(*view.target->rows, view.shots.rows, stop);
    return share(std::move(rows));
}

Fitted withClassifier(const TrainingView &view, Transform embedSource, Transform embedTarget,
                      const ClassifierOptions &options, RunContext &context)
{
    throwIfCancelled(context.stop());
    Classifier classifier =
        fitClassifier(embedLabelledRows(view, embedSource, embedTarget, context.stop()),
                      view.trainingLabels(), options, context.stop());
    return {std::move(embedSource), std::move(embedTarget), std::move(classifier)};
}

} // namespace shiftlab
