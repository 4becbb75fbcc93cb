#include "core/experiment/Predictions.h"

#include "core/base/Csv.h"
#include "core/deep/DeepAdaptation.h"
#include "core/deep/mucale/FusedModel.h"
#include "core/experiment/Transfer.h"

namespace shiftlab {

Predictions classifyWith(const RunResult &run, const Dataset &dataset, RunContext &context)
{
    const Model &model = run.model.value();
    if (isTransfer(run.spec))
        return model.classify(fusedFeatures(run.log.checkpoint, dataset, context.stop()));
    if (!model.readsPictures())
        return model.classify(dataset.features, context.stop());
    if (!dataset.images)
        throw InputError("run {} reads pictures, and {} has none", run.id, dataset.name);
    return model.classify(logitsOf(run.log.checkpoint, *dataset.images, context));
}

std::string networkOf(const RunResult &run)
{
    if (run.log.checkpoint.empty())
        throw InputError("run {} has no network: only the deep methods train one", run.id);
    Weights weights = decodeSafetensors(run.log.checkpoint);
    std::erase_if(weights,
                  [](const auto &entry) { return entry.first.starts_with(optimiserPrefix); });
    return encodeSafetensors(weights);
}

std::string predictionsCsv(const Labels &predicted, const Strings &classNames)
{
    std::string text = csvLine({"row", "predicted"});
    for (std::size_t row = 0; row < predicted.size(); ++row)
        text += csvLine({std::to_string(row), classNames[predicted[row]]});
    return text;
}

} // namespace shiftlab
