#include "core/adapt/Model.h"

namespace shiftlab {
namespace {

SharedMatrix embedLabelledRows(const TrainingView &view, const Model &model,
                               const std::stop_token &stop)
{
    const bool wholeSource = view.labelled.size() == view.source->size() && view.shots.size() == 0;
    if (wholeSource && model.embedSource.stages.empty())
        return view.source->rows;
    Matrix rows = model.embedSource(*view.source->rows, view.labelled.rows, stop);
    rows.conservativeResize(view.labelled.size() + view.shots.size(), rows.cols());
    rows.bottomRows(view.shots.size()) =
        model.embedTarget(*view.target->rows, view.shots.rows, stop);
    return share(std::move(rows));
}

} // namespace

Predictions Model::classify(const MatrixView &rows, const std::stop_token &stop) const
{
    if (embedTarget.outputWidth(rows.cols()) != classifier.width())
        throw InputError("the model was not made for rows of {}", counted(rows.cols(), "feature"));
    if (embedTarget.stages.empty())
        return classifier.predict(rows, stop);
    return classifier.predict(embedTarget(rows, stop), stop);
}

Predictions Model::classifySource(const TrainingView &view, const std::stop_token &stop) const
{
    return classifier.predict(
        embedSource(readsPictures() ? *pictureOutputs[0] : *view.source->rows, stop), stop);
}

Predictions Model::classifyTarget(const TrainingView &view, const std::stop_token &stop) const
{
    return classify(readsPictures() ? *pictureOutputs[1] : *view.target->rows, stop);
}

Model withClassifier(const TrainingView &view, Transform embedSource, Transform embedTarget,
                     const ClassifierOptions &options, RunContext &context)
{
    throwIfCancelled(context.stop());
    Model model{std::move(embedSource), std::move(embedTarget)};
    model.classifier = fitClassifier(embedLabelledRows(view, model, context.stop()),
                                     view.trainingLabels(), options, context.stop());
    return model;
}

} // namespace shiftlab
