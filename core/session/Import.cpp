#include "core/session/Import.h"

#include "core/data/Example.h"
#include "core/data/Loading.h"

namespace shiftlab {

std::vector<SharedDataset> importDatasets(const std::vector<DatasetOrigin> &origins,
                                          std::vector<DatasetRecord> taken, RunContext &context)
{
    std::vector<SharedDataset> datasets;
    for (const DatasetOrigin &origin : origins) {
        Dataset dataset = loadDataset(origin, context);
        dataset.name = unusedName(dataset, taken);
        taken.push_back(recordOf(dataset));
        datasets.push_back(std::make_shared<const Dataset>(std::move(dataset)));
    }
    return datasets;
}

SharedDataset reloadDataset(const DatasetRecord &record, RunContext &context)
{
    Dataset dataset = loadDataset(record.origin, context);
    // The example's last digits may differ between processors, and it cannot be edited.
    if (dataset.contentHash != record.contentHash && !isExample(record.origin.path))
        throw InputError("{}: it has changed since the session was saved",
                         record.origin.path.string());
    dataset.name = record.name;
    return std::make_shared<const Dataset>(std::move(dataset));
}

} // namespace shiftlab
