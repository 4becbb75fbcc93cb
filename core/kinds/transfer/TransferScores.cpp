#include "core/kinds/transfer/TransferScores.h"

#include "core/deep/mucale/MuCaLe.h"
#include "core/deep/mucale/TunedSvm.h"
#include "core/linalg/Statistics.h"

namespace shiftlab {

namespace {

LabelledRows shuffledLabelledRows(const Dataset &dataset)
{
    LabelledRows labelled;
    for (const Index row : Random(dataset.size()).permutation(dataset.size())) {
        if (dataset.labels[row] != noLabel) {
            labelled.rows.push_back(row);
            labelled.labels.push_back(dataset.labels[row]);
        }
    }
    return labelled;
}

/// The generic class of each of the new task's classes: the table's if it has them, or else one
/// that is learnt.
Labels groupsOfTask(const Dataset &train, const std::string &hierarchy, Transferred &outcome,
                    const std::stop_token &stop)
{
    try {
        Labels groups = parseHierarchy(hierarchy, train.classNames).usableLevels().front().ofClass;
        outcome.errorsGroups = "the hierarchy";
        return groups;
    } catch (const InputError &) {
        outcome.errorsGroups = "k-means on the training set's fused features";
    }
    const LabelledRows labelled = shuffledLabelledRows(train);
    const Matrix rows =
        (*outcome.classified.stored->source)(labelled.rows, Eigen::placeholders::all);
    return learntLevel(classMeans(rows, labelled.labels, train.classCount()),
                       usualGroupCount(train.classCount()), 0, stop)
        .ofClass;
}

void countErrors(Representation &representation, const Labels &truth, const Labels &groups)
{
    const double percentEach = 100 / double(std::ssize(truth) - std::ranges::count(truth, noLabel));
    for (const auto [actual, predicted] :
         std::views::zip(truth, representation.predictions.labels)) {
        if (actual == noLabel || actual == predicted)
            continue;
        const bool within = actual < std::ssize(groups) && groups[actual] == groups[predicted];
        (within ? representation.errorsWithin : representation.errorsAcross) += percentEach;
    }
}

} // namespace

void scoreTransfer(const TransferPart &train, const TransferPart &test,
                   const std::string &hierarchy, double progressFrom, RunContext &context,
                   Transferred &outcome)
{
    Classified &classified = outcome.classified;
    classified.classNames = train.dataset.classNames;
    classified.heldOut.truth = labelsAmong(test.dataset, classified.classNames);
    context.log().notes.append_range(classMismatches(train.dataset, test.dataset));

    const LabelledRows labelled = shuffledLabelledRows(train.dataset);
    const auto steps = double(train.levels.size() + 2);
    double step = 0;
    Classifier latest;
    const auto evaluate = [&](std::string_view name, const Matrix &trainRows,
                              const Matrix &testRows) {
        context.report(std::lerp(progressFrom, 1.0, step++ / steps), fmt::format("{}: SVMs", name));
        const SharedMatrix rows = share(trainRows(labelled.rows, Eigen::placeholders::all));
        const double cost = crossValidatedCost(*rows, labelled.labels, context.stop());
        latest = fitClassifier(rows, labelled.labels, {ClassifierKind::Svm, cost}, context.stop());
        Predictions predictions = latest.predict(testRows, context.stop());
        return Representation{std::string(name), classified.heldOut.score(predictions.labels),
                              std::move(predictions)};
    };

    for (std::size_t level = 0; level < train.levels.size(); ++level)
        outcome.levels.push_back(
            evaluate(levelName(level), train.levels[level], test.levels[level]));

    classified.stored = {share(joinedColumns(train.levels)), share(joinedColumns(test.levels))};
    outcome.fused = evaluate(fusedName, *classified.stored->source, *classified.stored->target);
    classified.predictions = outcome.fused.predictions;
    classified.model = {.classifier = latest, .classNames = train.dataset.classNames};
    classified.model->classifier.classCount = train.dataset.classCount();

    const auto twoSeeds = [](const TransferPart &part) {
        return joinedColumns(std::array{part.levels.front(), part.secondSeed});
    };
    outcome.twoSeed = evaluate(twoSeedName, twoSeeds(train), twoSeeds(test));

    if (const Labels &truth = classified.heldOut.truth; !truth.empty()) {
        const Labels groups = groupsOfTask(train.dataset, hierarchy, outcome, context.stop());
        for (Representation &level : outcome.levels)
            countErrors(level, truth, groups);
        countErrors(outcome.fused, truth, groups);
        countErrors(outcome.twoSeed, truth, groups);
    }
}

} // namespace shiftlab
