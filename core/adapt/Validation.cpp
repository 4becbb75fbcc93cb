#include "core/adapt/Validation.h"

#include "core/model/ClassScores.h"
#include "core/model/LinearModels.h"

#include <cmath>
#include <numeric>

namespace shiftlab {
namespace {

Fitted fitQuietly(const Fit &fit, const TrainingView &view, RunContext &context)
{
    RunContext quiet(context.stop(), {});
    quiet.random() = Random(context.random().nextSeed());
    return fit(view, quiet);
}

/// Holds out every `folds`-th row of each class, from its `fold`-th on; the rest stays in `rows`.
LabelledRows holdOut(LabelledRows &rows, int classCount, int fold, int folds)
{
    LabelledRows kept;
    LabelledRows held;
    Indices seen(classCount);
    for (Index i = 0; i < rows.size(); ++i) {
        LabelledRows &part = seen[rows.labels[i]]++ % folds == fold ? held : kept;
        part.rows.push_back(rows.rows[i]);
        part.labels.push_back(rows.labels[i]);
    }
    rows = std::move(kept);
    return held;
}

double circularScore(const Fit &fit, const TrainingView &view, const Labels &pseudo,
                     RunContext &context)
{
    if (std::ranges::count(pseudo, pseudo.front()) == std::ssize(pseudo))
        return agreement(Labels(view.labelled.size(), pseudo.front()), view.labelled.labels);
    TrainingView reverse{
        view.target, view.source, {Indices(pseudo.size()), pseudo}, {}, view.classCount};
    std::ranges::iota(reverse.labelled.rows, 0);
    LabelledRows scored = view.labelled;
    if (view.source->width() != view.target->width()) // Only shots can bridge them.
        reverse.shots = holdOut(scored, view.classCount, 1, 5);
    const Labels back =
        fitQuietly(fit, reverse, context).classifyTarget(reverse, context.stop()).labels;
    return agreement(labelsAt(back, scored.rows), scored.labels);
}

/// p(target | x) / p(source | x) for each source row, by logistic regression, within 1/20 to 20.
Vector importanceWeights(const TrainingView &view, const std::stop_token &stop)
{
    if (view.source->width() != view.target->width())
        throw InputError("importance weights need the same features in both domains");
    constexpr Index mostRows = 5000;
    const Index sourceCount = std::min(mostRows, view.source->size());
    const Index targetCount = std::min(mostRows, view.target->size());
    Matrix rows(sourceCount + targetCount, view.source->width());
    rows << view.source->rows->topRows(sourceCount), view.target->rows->topRows(targetCount);
    Labels sides(rows.rows(), 1);
    std::fill_n(sides.begin(), sourceCount, 0);
    const Matrix scores = linearScores(fitLinearModel(rows, sides, LinearLoss::Softmax, 0.1, stop),
                                       *view.source->rows);
    return (scores.col(1) - scores.col(0)).array().min(3).max(-3).exp();
}

double importanceScore(const Fit &fit, TrainingView view, RunContext &context)
{
    const auto weights = view.source->memo.get(fmt::format("importance {}", view.target->key), [&] {
        return importanceWeights(view, context.stop());
    });
    const LabelledRows held = holdOut(view.labelled, view.classCount, 1, 4);
    if (held.size() == 0)
        throw InputError("importance-weighted validation needs a class with two labelled rows");
    const Labels predicted =
        fitQuietly(fit, view, context).classifySource(view, context.stop()).labels;
    double right = 0;
    double total = 0;
    for (Index i = 0; i < held.size(); ++i) {
        right += predicted[held.rows[i]] == held.labels[i] ? (*weights)[held.rows[i]] : 0;
        total += (*weights)[held.rows[i]];
    }
    return right / total;
}

double entropyScore(const Predictions &predictions, int classCount)
{
    const auto probabilities = predictions.probabilities.array().cast<double>();
    const double entropy = -(probabilities * probabilities.max(1e-30).log()).sum();
    return 1 - entropy / double(predictions.size()) / std::log(classCount);
}

double shotScore(const Fit &fit, const TrainingView &view, RunContext &context)
{
    constexpr int folds = 3;
    double right = 0;
    for (int fold = 0; fold < folds; ++fold) {
        TrainingView fewer = view;
        const LabelledRows held = holdOut(fewer.shots, view.classCount, fold, folds);
        const Labels predicted =
            fitQuietly(fit, fewer, context).classifyTarget(fewer, context.stop()).labels;
        right += agreement(labelsAt(predicted, held.rows), held.labels) * double(held.size());
    }
    return right / double(view.shots.size());
}

} // namespace

double validationScore(Validation validation, const Fit &fit, const TrainingView &view,
                       const Predictions &onTarget, RunContext &context)
{
    switch (validation) {
    case Validation::Circular:
        return 100 * circularScore(fit, view, onTarget.labels, context);
    case Validation::Importance:
        return 100 * importanceScore(fit, view, context);
    case Validation::Entropy:
        return 100 * entropyScore(onTarget, view.classCount);
    case Validation::Shots:
        break;
    }
    return 100 * shotScore(fit, view, context);
}

} // namespace shiftlab
