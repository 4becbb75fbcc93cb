#include "core/experiment/TransferScores.h"

#include "core/deep/mucale/MuCaLe.h"
#include "core/deep/mucale/TunedSvm.h"
#include "core/experiment/Split.h"
#include "core/experiment/Transfer.h"

namespace shiftlab {
namespace {

/// The levels, their fusion, then the control.
Matrix variantFeatures(const TransferPart &part, std::size_t variant)
{
    const std::size_t levels = part.features.size() - 1;
    if (variant < levels)
        return part.features[variant];
    if (variant == levels)
        return sideBySide(std::span(part.features).first(levels));
    return sideBySide(std::array{part.features.front(), part.features.back()});
}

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

/// The test labels as indices into `classNames`, which gains the classes that it lacks.
Labels truthOf(const Dataset &test, Strings &classNames)
{
    Labels numbers;
    for (const std::string &name : test.classNames) {
        numbers.push_back(int(std::ranges::find(classNames, name) - classNames.begin()));
        if (numbers.back() == std::ssize(classNames))
            classNames.push_back(name);
    }
    Labels truth = test.hasLabels() ? test.labels : Labels();
    for (int &label : truth)
        label = label == noLabel ? noLabel : numbers[label];
    return truth;
}

/// The new task's generic classes: the table's if it has them, or else learnt ones.
Labels groupsOfTask(const Dataset &train, RunResult &result, const std::stop_token &stop)
{
    try {
        const Hierarchy given =
            parseHierarchy(hierarchyTableIn(result.spec.conditions), train.classNames);
        Labels groups = given.usableLevels().front().ofClass;
        result.texts[errorsArray] = "the hierarchy";
        return groups;
    } catch (const InputError &) {
        result.texts[errorsArray] = "k-means on the training set's fused features";
    }
    const LabelledRows labelled = shuffledLabelledRows(train);
    const Matrix rows =
        (*result.model->pictureOutputs.front())(labelled.rows, Eigen::placeholders::all);
    return learntLevel(classMeans(rows, labelled.labels, train.classCount()),
                       usualGroupCount(train.classCount()), 0, stop)
        .ofClass;
}

Matrix errorsOf(const Matrix &predictions, const Labels &truth, const Labels &groups)
{
    Matrix errors = Matrix::Zero(predictions.rows(), 2);
    for (Index variant = 0; variant < predictions.rows(); ++variant) {
        for (Index row = 0; row < std::ssize(truth); ++row) {
            const int predicted = int(predictions(variant, row));
            if (truth[row] == noLabel || truth[row] == predicted)
                continue;
            const bool within =
                truth[row] < std::ssize(groups) && groups[truth[row]] == groups[predicted];
            ++errors(variant, within ? 0 : 1);
        }
    }
    return errors * 100 / double(std::ssize(truth) - std::ranges::count(truth, noLabel));
}

} // namespace

void scoreTransfer(const TransferPart &train, const TransferPart &test, double progressFrom,
                   RunContext &context, RunResult &result)
{
    const LabelledRows labelled = shuffledLabelledRows(train.dataset);
    result.classNames = train.dataset.classNames;
    const HeldOut heldOut{truthOf(test.dataset, result.classNames)};
    context.log().notes.append_range(classMismatches(train.dataset, test.dataset));

    const std::size_t levels = train.features.size() - 1;
    Matrix predictions(levels + 2, test.dataset.size());
    Matrix confidence(levels + 2, test.dataset.size());
    for (std::size_t variant = 0; variant < levels + 2; ++variant) {
        const std::string name =
            variant < levels ? levelName(variant)
                             : std::string(variant == levels ? fusedVariant : controlVariant);
        context.report(std::lerp(progressFrom, 1.0, double(variant) / double(levels + 2)),
                       name + ": SVMs");
        const SharedMatrix trainRows = share(variantFeatures(train, variant));
        const SharedMatrix testRows = share(variantFeatures(test, variant));
        const SharedMatrix rows = share((*trainRows)(labelled.rows, Eigen::placeholders::all));
        const double cost = crossValidatedCost(*rows, labelled.labels, context.stop());
        const Classifier classifier =
            fitClassifier(rows, labelled.labels, {ClassifierKind::Svm, cost}, context.stop());
        const Predictions predicted = classifier.predict(*testRows, context.stop());
        std::ranges::copy(predicted.labels, predictions.row(Index(variant)).data());
        std::ranges::copy(predicted.confidence, confidence.row(Index(variant)).data());
        result.variants.push_back({name, heldOut.score(predicted.labels)});
        if (variant == levels) {
            result.scores = result.variants.back().scores;
            result.predictions = predicted;
            result.model = {.classifier = classifier, .pictureOutputs = {trainRows, testRows}};
        }
    }
    result.truth = heldOut.truth;
    if (!result.truth.empty())
        result.arrays[errorsArray] = share(errorsOf(
            predictions, result.truth, groupsOfTask(train.dataset, result, context.stop())));
    result.arrays[predictionsArray] = share(std::move(predictions));
    result.arrays[confidenceArray] = share(std::move(confidence));
}

} // namespace shiftlab
