#include "core/kinds/Classified.h"

#include "core/deep/DeepAdaptation.h"
#include "core/deep/mucale/FusedModel.h"

namespace shiftlab {

namespace {

bool allWithin(const auto &values, Index low, Index end)
{
    return std::ranges::all_of(values, [&](Index value) { return value >= low && value < end; });
}

} // namespace

bool Classified::isWhole() const
{
    const Index classes = std::ssize(classNames);
    const Labels &truth = heldOut.truth;
    if (!shiftlab::isWhole(predictions, classes) || !allWithin(truth, noLabel, classes)
        || !(truth.empty() || std::ssize(truth) == predictions.size())
        || !allWithin(heldOut.shots, 0, predictions.size())
        || (stored && !(stored->source && stored->target)))
        return false;
    if (!model)
        return true;
    return model->isWhole() && model->classifier.classCount <= classes
           && (model->startsWithNetwork() ? stored.has_value() : sourceMapping.columns != nullptr)
           && (!sourceMapping.columns || sourceMapping.columns->isWhole())
           && shiftlab::isWhole(sourceMapping.embed);
}

Matrix Classified::answers() const
{
    return Eigen::Map<const MatrixOf<int>>(predictions.labels.data(), predictions.size(), 1)
        .cast<double>();
}

void Classified::dropModel()
{
    model.reset();
    sourceMapping = {};
    stored.reset();
}

Predictions classify(const Model &model, const Dataset &dataset, RunContext &context)
{
    const std::stop_token &stop = context.stop();
    if (!model.startsWithNetwork()) {
        model.backbone.requireSameAs(dataset);
        return model.classify(*(*model.input.columns)(dataset), stop);
    }
    const std::string &weights = model.network->safetensors;
    if (model.network->role == NetworkRole::Fused) {
        const auto encoded = [&] {
            model.backbone.requireSameAs(dataset);
            return (*model.input.columns)(dataset);
        };
        return model.classify(fusedFeatures(weights, dataset, encoded, stop), stop);
    }
    if (!dataset.images)
        throw InputError("the model reads pictures, and {} has none", dataset.name);
    return model.classify(logitsOf(weights, *dataset.images, context), stop);
}

bool isWhole(const Predictions &predictions, Index classCount)
{
    const FloatMatrix &probabilities = predictions.probabilities;
    const bool canReject = !predictions.unfamiliarity.empty();
    return probabilities.rows() == predictions.size() && probabilities.cols() <= classCount
           && (probabilities.cols() > 0 || predictions.size() == 0)
           && (!canReject || std::ssize(predictions.unfamiliarity) == predictions.size())
           && allWithin(predictions.labels, canReject ? noLabel : 0, probabilities.cols());
}

} // namespace shiftlab
