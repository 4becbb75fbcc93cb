#include "app/cli/Commands.h"
#include "app/cli/Datasets.h"
#include "app/cli/ExperimentCommand.h"

namespace shiftlab::cli {
namespace {

class BenchmarkCommand final : public ExperimentCommand
{
    std::string name() const override { return "benchmark"; }
    std::string description() const override
    {
        return "Run methods on every ordered pair of datasets";
    }

    std::vector<Option> datasetOptions() override
    {
        return {
            {"DATASETS", &m_datasets, "Two or more datasets, or one with several domains", true}};
    }

    std::vector<SharedDataset> loadInputs(const std::string &backbone) const override
    {
        return loadAllDomains(m_datasets, backbone);
    }

    std::vector<Task> tasks(const Strings &datasetNames) const override
    {
        if (datasetNames.size() < 2)
            throw InputError("a benchmark needs at least two datasets");
        return allTasks(datasetNames);
    }

    Strings m_datasets;
};

} // namespace

std::unique_ptr<Command> benchmarkCommand()
{
    return std::make_unique<BenchmarkCommand>();
}

} // namespace shiftlab::cli
