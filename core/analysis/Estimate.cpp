#include "core/analysis/Estimate.h"

#include "core/adapt/auto/ClassShares.h"
#include "core/adapt/baseline/SourceModel.h"
#include "core/analysis/Estimate.h"
#include "core/analysis/Reference.h"
#include "core/analysis/ShiftTest.h"
#include "core/data/NameIndex.h"
#include "core/kinds/adaptation/MethodList.h"
#include "core/kinds/adaptation/Split.h"
#include "core/model/ClassScores.h"

#include <ranges>

namespace shiftlab {

// The constants here were fitted to the real shifts that docs/verdict.md lists.

namespace {

using Eigen::placeholders::all;

constexpr Index mostJudgedRows = 1500;

/// The first rows of each domain, which are a random sample, and the first shots.
TrainingView sampleOf(const TrainingView &view)
{
    TrainingView sample{.labelled = firstRows(view.labelled, mostJudgedRows),
                        .shots = firstRows(view.shots, mostJudgedRows),
                        .classCount = view.classCount};
    sample.source = domainOf((*view.source->rows)(sample.labelled.rows, all));
    std::ranges::iota(sample.labelled.rows, 0);

    auto rows = std::views::iota(Index(0), std::min(mostJudgedRows, view.target->size()))
                | std::ranges::to<Indices>();
    for (Index &shot : sample.shots.rows) {
        if (shot >= mostJudgedRows) {
            rows.push_back(shot);
            shot = std::ssize(rows) - 1;
        }
    }
    sample.target = domainOf((*view.target->rows)(rows, all));
    return sample;
}

/// Labels for the first target rows from a method that errs in other ways than `auto` does: ILS.
/// Where `auto` is ILS itself, they come from the shots alone.
Labels secondOpinion(const TrainingView &view, const std::stop_token &stop)
{
    const TrainingView sample = sampleOf(view);
    const Matrix &target = *sample.target->rows;
    if (view.source->width() != view.target->width())
        return fitClassifier(share(target(sample.shots.rows, all)), sample.shots.labels, {}, stop)
            .predict(target, stop)
            .labels;
    const Method &ils = adaptationMethod("ils");
    RunContext context(stop, {});
    return ils.fit(sample, ils.schema.resolve({}, ils.id), context)
        .classifyTarget(sample, stop)
        .labels;
}

/// 0 if the domains cannot be told apart, and 1 if they always can.
double shiftSizeOf(const AdaptationTask &task, const Workspace &workspace,
                   const std::stop_token &stop)
{
    const PreparedTask domains = prepareTask(task, {}, workspace);
    const Domain &source = *domains.preparedSource->domain;
    const Domain &target = *domains.preparedTarget->domain;
    if (source.width() != target.width())
        return 1;
    return std::pow(std::max(0.0, testForShift(source, target, stop).separability / 50 - 1), 2);
}

/// An outcome's labels for some rows, as indices into `classNames`.
Labels labelsOf(const Classified &outcome, const Indices &rows, const Strings &classNames)
{
    const auto places = matchNames(outcome.classNames, classNames);
    Labels labels;
    for (const Index row : rows) {
        const int label = outcome.predictions.labels.at(row);
        labels.push_back(label == noLabel ? noLabel : int(places[label].value_or(noLabel)));
    }
    return labels;
}

/// The mean probability of the rows' labels. No label has none.
double meanProbability(const Labels &labels, const Matrix &probabilities)
{
    double sum = 0;
    for (const auto [row, label] : std::views::enumerate(labels))
        sum += label == noLabel || label >= probabilities.cols() ? 0 : probabilities(row, label);
    return sum / double(labels.size());
}

/// A random sample of the target rows that have no label, in two parts.
struct JudgedRows
{
    Indices familiar;
    Labels secondOpinions; ///< For those.
    Indices unfamiliar;

    double size() const { return double(familiar.size() + unfamiliar.size()); }
};

JudgedRows judgedRows(const Split &split, const Predictions &reference, const Labels &opinions)
{
    const TrainingView &view = split.view;
    JudgedRows rows;
    for (Index place = 0; place < std::min(mostJudgedRows, view.target->size()); ++place) {
        const Index row = split.domains.preparedTarget->order[place];
        if (std::ranges::binary_search(view.shots.rows, place))
            continue;
        if (!reference.unfamiliarity.empty() && reference.unfamiliarity[row] > unfamiliarAbove) {
            rows.unfamiliar.push_back(row);
        } else {
            rows.familiar.push_back(row);
            rows.secondOpinions.push_back(opinions[place]);
        }
    }
    return rows;
}

struct Shifted
{
    /// From shiftSizeOf().
    double size;
    /// 1 with no target labels, and fading as they make probabilities true again.
    double unlabelled;
};

/// The share of the familiar rows that the outcome gets right. With no shift, the reference's
/// probabilities tell. A shift leaves them too sure, in part because they lean on the source's
/// class shares, and then agreement with the second opinion tells more.
double familiarAccuracy(const Classified &outcome, const Classified &reference, const Split &split,
                        const JudgedRows &rows, const Shifted &shift)
{
    if (rows.familiar.empty())
        return 0;
    const Matrix probabilities =
        reference.predictions.probabilities(rows.familiar, all).cast<double>();
    const Labels labels = labelsOf(reference, rows.familiar, reference.classNames);
    const RowVector shares = labelShares(split.view.trainingLabels(), probabilities.cols());
    const double confidence = meanProbability(labels, probabilities);
    const double underEqualShares =
        meanProbability(labels, reweighted(probabilities, shares.cwiseMax(1e-6).cwiseInverse()));
    const double agreed =
        agreement(labelsOf(reference, rows.familiar, split.classNames), rows.secondOpinions);

    const double correction = 0.8 * (agreed - confidence) + 0.5 * (underEqualShares - confidence);
    const double ofReference =
        std::clamp(confidence + shift.size * (shift.unlabelled * correction + 0.02),
                   0.5 / double(shares.size()), 1.0);
    const double own =
        meanProbability(labelsOf(outcome, rows.familiar, reference.classNames), probabilities);
    return ofReference * (own / confidence);
}

} // namespace

Range estimateAccuracy(const RunResult &run, const std::vector<SharedRun> &others,
                       const Workspace &workspace, const std::stop_token &stop)
{
    const Request request = run.spec.as<Adaptation>();
    const Split split = splitTask(request, workspace);
    const TrainingView &view = split.view;
    const Classified &outcome = *run.classified();
    if (view.target->size() != outcome.predictions.size())
        throw InputError("the datasets have changed since run {}", run.id);
    const auto reference = referenceFor(run, others, workspace, stop);
    const auto second =
        workspace.memo().get(keyOf(view), [&] { return secondOpinion(view, stop); });

    const JudgedRows rows = judgedRows(split, reference->predictions, *second);
    if (rows.size() == 0)
        return {100, 100, 100};

    const Shifted shift{shiftSizeOf(request.task, workspace, stop),
                        std::exp(-double(view.shots.size()) / std::max(view.classCount, 12))};
    const auto isRejected = [&](Index row) { return outcome.predictions.labels[row] == noLabel; };
    const double rejected =
        double(std::ranges::count_if(rows.unfamiliar, isRejected)) / rows.size();
    const double accuracy = rejected
                            + familiarAccuracy(outcome, *reference, split, rows, shift)
                                  * double(rows.familiar.size()) / rows.size();

    // The formula's error and the sample's, on a binomial scale that stays above 0 at the ends.
    const double reach = std::sqrt(accuracy * (1 - accuracy) + 0.03)
                         * std::hypot(0.2 + 0.27 * shift.unlabelled * std::sqrt(shift.size),
                                      1.5 / std::sqrt(rows.size()));
    // Nothing checks the rejected rows, so the low end allows for all of them being wrong.
    return {100 * accuracy, 100 * std::max(0.0, accuracy - std::hypot(reach, rejected)),
            100 * std::min(1.0, accuracy + reach)};
}

} // namespace shiftlab
