#include "app/cli/Commands.h"
#include "app/cli/Datasets.h"
#include "app/cli/ExperimentCommand.h"

namespace shiftlab::cli {
namespace {

class RunCommand final : public ExperimentCommand
{
    std::string name() const override { return "run"; }
    std::string description() const override { return "Run methods from a source to a target"; }

    std::vector<Option> datasetOptions() override
    {
        return {{"--source", &m_source, "The labelled dataset", true},
                {"--target", &m_target, "The dataset to classify", true}};
    }

    std::vector<SharedDataset> loadInputs(const std::string &backbone) const override
    {
        return loadDatasets({m_source, m_target}, backbone);
    }

    std::vector<Task> tasks(const Strings &datasetNames) const override
    {
        return {{datasetNames[0], datasetNames[1]}};
    }

    std::string m_source;
    std::string m_target;
};

} // namespace

std::unique_ptr<Command> runCommand()
{
    return std::make_unique<RunCommand>();
}

} // namespace shiftlab::cli
