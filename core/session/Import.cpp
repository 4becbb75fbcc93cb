#include "core/session/Import.h"

#include "core/base/Hash.h"
#include "core/base/MappedFile.h"
#include "core/data/ClassNames.h"
#include "core/data/Example.h"
#include "core/data/Loading.h"
#include "core/data/images/Extraction.h"
#include "core/deep/Backbones.h"
#include "core/deep/mucale/FusedModel.h"
#include "core/model/ColumnEncoder.h"

#include <ranges>

namespace shiftlab {
namespace {

/// A LIBSVM file shows only the features that are not 0. So where such files differ in width, all
/// count from 0 if one does, and the narrower ones take the widest one's width.
void equaliseSparseColumns(std::vector<Dataset> &datasets, RunContext &context)
{
    std::vector<Dataset *> sparse;
    for (Dataset &dataset : datasets) {
        if (dataset.reading.contains("width"))
            sparse.push_back(&dataset);
    }
    const auto widths = sparse | std::views::transform(&Dataset::width);
    if (sparse.empty() || std::ranges::min(widths) == std::ranges::max(widths))
        return;
    const auto readAllWith = [&](const std::string &key, const std::string &value) {
        for (Dataset *dataset : sparse) {
            if (dataset->reading[key] != value
                && dataset->origin.options.try_emplace(key, value).second)
                *dataset = loadDataset(dataset->origin, context);
        }
    };
    const auto countsFromZero = [](Dataset *each) { return each->reading["first-index"] == "0"; };
    if (std::ranges::any_of(sparse, countsFromZero))
        readAllWith("first-index", "0");
    readAllWith("width", std::to_string(std::ranges::max(widths)));
}

/// A MuCaLe model is a backbone for the example and for feature files too, which loading leaves
/// as they are.
void applyFusedModel(Dataset &dataset, const DatasetOrigin &origin, RunContext &context)
{
    const std::string file = anchored(origin).options["backbone"];
    if (!isFusedModelFile(file) || dataset.representation == Path(file).filename())
        return;
    const std::string model = readFile(file);
    const auto rows = [&] { return ColumnEncoder::ofPlainNumbers(dataset.width())(dataset); };
    dataset.features = fusedFeatures(model, dataset, rows, context.stop());
    dataset.columns.clear();
    dataset.representation = Path(file).filename();
    dataset.origin.options["backbone"] = absolute(Path(file)).lexically_normal();
    dataset.contentHash = hashOf(model, dataset.contentHash);
}

/// Completes a dataset whose backbone is a file of the user's, or whose classes the user has
/// renamed.
void applyOwnWeights(Dataset &dataset, const DatasetOrigin &origin, RunContext &context)
{
    applyFusedModel(dataset, origin, context);
    applyClassesOption(dataset, origin);
    const Path file = anchored(origin).options["backbone"];
    if (std::error_code ignored;
        BackboneChoice::parse(dataset.representation).name == file.filename()
        && is_regular_file(file, ignored))
        dataset.weightsHash = hashOfWeights(file);
}

} // namespace

std::vector<SharedDataset> importDatasets(const std::vector<DatasetOrigin> &origins,
                                          std::vector<DatasetRecord> taken, RunContext &context,
                                          bool oneEach, const std::vector<SharedDataset> &beside)
{
    std::vector<Dataset> loaded;
    auto byOrigin = loadTogether(origins, beside, oneEach, context, makeNetworkExtractor);
    for (std::size_t i = 0; i < origins.size(); ++i) {
        for (Dataset &dataset : byOrigin[i])
            applyOwnWeights(loaded.emplace_back(std::move(dataset)), origins[i], context);
    }
    equaliseSparseColumns(loaded, context);

    std::vector<SharedDataset> datasets;
    for (Dataset &dataset : loaded) {
        dataset.name = unusedName(dataset, taken);
        taken.push_back(recordOf(dataset));
        datasets.push_back(std::make_shared<const Dataset>(std::move(dataset)));
    }
    return datasets;
}

Dataset throughFusedModel(const DatasetRecord &record, const Path &model, RunContext &context)
{
    DatasetOrigin origin = record.origin;
    origin.options["backbone"] = absolute(model);
    Dataset dataset =
        record.packed ? *record.packed : loadDataset(origin, context, makeNetworkExtractor);
    applyOwnWeights(dataset, origin, context);
    return dataset;
}

Strings backboneNames()
{
    auto all = pretrainedBackbones() | std::views::transform(&BackboneInfo::id)
               | std::ranges::to<Strings>();
    all.append_range(descriptorNames());
    return all;
}

SharedDataset reloadDataset(const DatasetRecord &record, RunContext &context)
{
    if (record.packed)
        return record.packed;
    Dataset dataset = loadDataset(record.origin, context, makeNetworkExtractor);
    applyOwnWeights(dataset, record.origin, context);
    // The example's last digits may differ between processors, and it cannot be edited.
    if (!record.describes(dataset) && !isExample(record.origin.path))
        throw InputError("{}: it has changed since the session was saved",
                         record.origin.path.string());
    dataset.name = record.name;
    return std::make_shared<const Dataset>(std::move(dataset));
}

std::vector<SharedDataset> reloadDatasetsOf(const std::vector<SharedRun> &runs,
                                            const Session &session, RunContext &context)
{
    std::vector<SharedDataset> datasets;
    for (const DatasetRecord &record : session.datasets) {
        const auto needsIt = [&](const SharedRun &run) { return run->spec.task.uses(record.name); };
        if (std::ranges::any_of(runs, needsIt))
            datasets.push_back(reloadDataset(record, context));
    }
    return datasets;
}

} // namespace shiftlab
