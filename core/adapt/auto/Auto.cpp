// `auto` starts from `baseline`, finds out how the target differs, and moves that model only as far
// as the evidence goes: docs/methods/auto.md gives the rules.
#include "core/adapt/Methods.h"
#include "core/adapt/auto/KnownClasses.h"
#include "core/adapt/auto/SourceWeights.h"
#include "core/adapt/auto/TargetLabels.h"
#include "core/model/ClassScores.h"
#include "core/model/KernelModels.h"

#include <ranges>

namespace shiftlab {
namespace {

using Eigen::placeholders::all;

/// The target rows that `auto` studies. The others are classified as new rows are.
struct TargetSample
{
    Indices rows;       ///< Ascending.
    LabelledRows shots; ///< By their places in `rows`.

    TargetSample(Indices chosen, const LabelledRows &allShots) : rows(std::move(chosen))
    {
        for (const auto [row, label] : std::views::zip(allShots.rows, allShots.labels)) {
            if (std::ranges::binary_search(rows, row)) {
                shots.rows.push_back(placeOf(row));
                shots.labels.push_back(label);
            }
        }
    }

    Index placeOf(Index row) const { return std::ranges::lower_bound(rows, row) - rows.begin(); }
};

/// The first rows, which are a random sample, and the shots.
TargetSample sampleOf(const TrainingView &view)
{
    const Index count = std::min(view.target->size(), sampleSize);
    Indices rows = std::views::iota(Index(0), count) | std::ranges::to<Indices>();
    for (const Index shot : firstRows(view.shots, sampleSize / 3).rows) {
        if (shot >= count)
            rows.push_back(shot);
    }
    return {std::move(rows), view.shots};
}

/// The source's labelled rows, with fewer of those that are from a source unlike the target.
LabelledRows weighedSources(const TrainingView &view, const Matrix &target, RunContext &context)
{
    const Labels &parts = view.source->parts;
    if (parts.empty())
        return view.labelled;
    const auto pooled = sourceModelOf(*view.source, view.labelled, context.stop());
    const RowVector weights = sourceWeights(
        *pooled, parts, target.topRows(std::min(sampleSize, target.rows())), context.stop());
    const auto format = [](double weight) { return fmt::format("{:.2f}", weight); };
    context.note("by how well each matches the target, the sources have the weights "
                 + joined(weights | std::views::transform(format)));
    return thinned(view.labelled, parts, weights);
}

/// The sample without the rows that seem to be of no known class, which would mislead adaptation.
TargetSample withoutUnknown(const SourceModel &source, const TrainingView &view,
                            const TargetSample &sample, const std::stop_token &stop)
{
    const JointSpace space(source.sampleRows, source.embed(*view.target->rows, sample.rows, stop),
                           source.classCount, stop);
    Indices rows = KnownClasses(source, space, classShapeOf(source, space, stop), sample.shots.rows,
                                true, stop)
                       .familiarRows();
    for (Index &row : rows)
        row = sample.rows[row];
    return rows.empty() ? sample : TargetSample(std::move(rows), view.shots);
}

/// The source's models with the diagnosis's class factors, and a kernel that carries whatever else
/// was found for the sample to all other rows. `embedded` holds the sample after the alignment, and
/// `known` is the part of it that was diagnosed.
Classifier targetClassifier(const SourceModel &source, const Diagnosis &diagnosis,
                            const TrainingView &view, const TargetSample &sample,
                            const TargetSample &known, const Matrix &embedded,
                            const std::stop_token &stop)
{
    const JointSpace space = known.rows == sample.rows
                                 ? *diagnosis.space
                                 : JointSpace(source.sampleRows, embedded, source.classCount, stop);
    KnownClasses classes(source, space, diagnosis.shape, sample.shots.rows, view.openSet, stop);
    BlendHead head = source.blend.head;
    if (diagnosis.classFactors.size() > 0) {
        head.classFactors = RowVector::Ones(view.classCount);
        head.classFactors.head(source.classCount) = diagnosis.classFactors;
    }

    const bool hasShots = known.shots.size() > 0;
    if (hasShots || diagnosis.relabels || view.openSet) {
        constexpr double noise = 0.1;
        const Interpolator around(classes.familiarity.features, embedded, noise, stop);
        classes.familiarity.correction =
            around.through(classes.smoothedDistances - classes.distances);
        Indices places = known.rows;
        for (Index &row : places)
            row = sample.placeOf(row);
        const Matrix rows = embedded(places, all);
        const Matrix wanted =
            hasShots ? withTargetLabels(source, diagnosis, rows, known.shots, view.classCount, stop)
                     : diagnosis.probabilities;
        Matrix changes = Matrix::Zero(embedded.rows(), view.classCount);
        changes(places, all) = wanted - head.probabilities(rows, view.classCount, stop);
        head.correction = around.through(changes);
    }
    return {std::move(head), view.classCount, std::move(classes.familiarity)};
}

Fitted fitAuto(const TrainingView &view, const NoOptions & /*options*/, RunContext &context)
{
    if (view.source->width() != view.target->width()) {
        context.note("chose ILS, the one method for domains of different widths");
        const Method ils = ilsMethod();
        return ils.fit(view, ils.schema.resolve({}, ils.id), context);
    }
    const std::stop_token &stop = context.stop();
    const Matrix &target = *view.target->rows;
    context.report(0, "cross-validating on the source");
    const LabelledRows labelled = weighedSources(view, target, context);
    const auto source = sourceModelOf(*view.source, labelled, stop);
    const TargetSample sample = sampleOf(view);
    const TargetSample known = view.openSet ? withoutUnknown(*source, view, sample, stop) : sample;
    const auto diagnosis = diagnosisOf(*source, view, labelled, known.rows, context);
    context.note(diagnosis->account);
    if (known.shots.size() > 0)
        context.note(fmt::format("{} then corrected the model",
                                 counted(known.shots.size(), "target label")));

    context.report(0.8, "fitting the target's model");
    const Transform embed = Transform(source->scale.transform).then(diagnosis->alignment);
    const Matrix embedded = embed(target, sample.rows, stop);
    return {source->embed, embed,
            targetClassifier(*source, *diagnosis, view, sample, known, embedded, stop)};
}

} // namespace

Method autoMethod()
{
    Method method =
        makeMethod({.id = "auto",
                    .name = "Auto",
                    .description = "Starts from Baseline, finds out whether the target has shifted "
                                   "or changed its class balance, and adapts only as far as that "
                                   "is safe."},
                   Schema<NoOptions>(), fitAuto);
    method.allowsDifferentWidths = true;
    method.control = "baseline";
    return method;
}

} // namespace shiftlab
