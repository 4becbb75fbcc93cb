#include "core/model/Classifier.h"

#include "core/linalg/Statistics.h"
#include "core/model/LinearModels.h"
#include "core/model/Trees.h"

#include <numeric>

namespace shiftlab {

Index Classifier::width() const
{
    return std::visit([](const auto &own) { return own.width(); }, head);
}

bool Classifier::isWhole() const
{
    return std::visit([&](const auto &own) { return own.isWhole(classCount); }, head)
           && (!familiarity || familiarity->isWhole(width()));
}

Predictions Classifier::predict(const MatrixView &queries, const std::stop_token &stop) const
{
    Predictions predictions =
        std::visit([&](const auto &own) { return own.predict(queries, classCount, stop); }, head);
    if (familiarity)
        predictions.unfamiliarity = familiarity->unfamiliarity(queries, stop);
    if (openSet)
        predictions.rejectUnfamiliar();
    return predictions;
}

Classifier fitClassifier(SharedMatrix rows, Labels labels, const ClassifierOptions &options,
                         const std::stop_token &stop)
{
    const int classCount = std::ranges::max(labels) + 1;
    const ClassifierKind kind = options.classifier;
    if (kind == ClassifierKind::Nearest)
        return {NearestHead{std::move(rows), std::move(labels)}, classCount};
    if (kind == ClassifierKind::Cosine) {
        Matrix unitRows = *rows;
        normaliseRows(unitRows);
        return {NearestHead{share(std::move(unitRows)), std::move(labels), true}, classCount};
    }
    if (kind == ClassifierKind::Trees)
        return {fitTrees(*rows, labels, stop), classCount};
    Labels classes = renumber(labels);
    const LinearLoss loss =
        kind == ClassifierKind::Svm ? LinearLoss::SquaredHinge : LinearLoss::Softmax;
    return {LinearHead{share(fitLinearModel(*rows, labels, loss, options.cost, stop)),
                       std::move(classes)},
            classCount};
}

Classifier largestScoreClassifier(int classCount)
{
    Labels classes(classCount);
    std::ranges::iota(classes, 0);
    return {LinearHead{share(Matrix::Identity(classCount, classCount + 1)), classes}, classCount};
}

Labels renumber(Labels &labels)
{
    Labels classes = labels;
    std::ranges::sort(classes);
    classes.erase(std::ranges::unique(classes).begin(), classes.end());
    for (int &label : labels)
        label = int(std::ranges::lower_bound(classes, label) - classes.begin());
    return classes;
}

} // namespace shiftlab
