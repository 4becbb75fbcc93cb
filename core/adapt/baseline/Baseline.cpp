// The best that can be done with no adaptation: docs/methods/auto.md gives the reasons.
#include "core/adapt/Methods.h"
#include "core/adapt/baseline/Directions.h"
#include "core/adapt/baseline/Prototypes.h"
#include "core/model/ClassScores.h"
#include "core/model/KernelModels.h"
#include "core/model/LinearModels.h"

namespace shiftlab {
namespace {

/// Adds linear models that have seen the shots, and corrects the blend around them.
void learnFromShots(const SourceModel &source, const Matrix &rows, const Labels &labels,
                    Classifier &classifier, const std::stop_token &stop)
{
    auto &head = std::get<BlendHead>(classifier.head);
    const int classCount = classifier.classCount;
    const double sourceError = 1 - agreement(head.predict(rows, classCount, stop).labels, labels);
    const double linearWeight = source.blend.linearStanding();
    if (linearWeight > 0)
        head.members.push_back({source.linearWith(rows, labels, stop), {}, linearWeight});
    // The more of the shots the source gets wrong, beyond its own error, the more they count alone.
    if (const double excess = sourceError - source.blend.error; excess > 0)
        head.members.push_back(
            {fitLogistic(rows, labels, Vector::Ones(rows.rows()), stop), {}, 4 * excess});

    // Where the source's classes overlap, one label says little about its neighbours.
    const double noise = std::clamp(4 * source.blend.error, 0.05, 1.0);
    const Interpolator around(kernelScaleOf(source.sampleRows, source.scale.distanceWeights), rows,
                              noise, stop);
    head.correction =
        around.through(oneHotRows(labels, classCount) - head.probabilities(rows, classCount, stop));
    addPrototypes(*classifier.familiarity, classifier.familiarity->features(rows, stop));
}

Fitted fitBaseline(const TrainingView &view, const NoOptions & /*options*/, RunContext &context)
{
    const std::stop_token &stop = context.stop();
    context.report(0, "cross-validating on the source");
    const auto source = sourceModelOf(*view.source, view.labelled, stop);
    context.report(0.8, "measuring the classes");
    Classifier classifier{
        .head = source->blend.head,
        .classCount = view.classCount,
        .familiarity = sourceFamiliarity(*source, principalMap(source->sampleRows, stop), stop)};
    if (view.shots.size() > 0) {
        const LabelledRows shots = firstRows(view.shots, sampleSize);
        learnFromShots(*source, source->embed(*view.target->rows, shots.rows, stop), shots.labels,
                       classifier, stop);
    }
    context.note("cross-validation on the source chose " + source->blend.describe());
    return {source->embed, source->embed, std::move(classifier)};
}

} // namespace

Method baselineMethod()
{
    Method method = makeMethod(
        {.id = "baseline",
         .name = "Baseline",
         .description = "The best that can be done with no adaptation: linear, kernel and tree "
                        "models, blended by cross-validation on the source."},
        Schema<NoOptions>(), fitBaseline);
    method.control = method.id;
    return method;
}

} // namespace shiftlab
