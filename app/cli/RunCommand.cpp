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
        return {
            {"--source", &m_sources, "A labelled dataset; repeat it to learn from several", true},
            {"--target", &m_target, "The dataset to classify", true}};
    }

    std::vector<SharedDataset> loadInputs(const std::string &backbone) const override
    {
        Strings arguments = m_sources;
        arguments.push_back(m_target);
        return loadDatasets(arguments, backbone);
    }

    std::vector<Task> tasks(const Strings &datasetNames) const override
    {
        return {
            AdaptationTask{{datasetNames.begin(), datasetNames.end() - 1}, datasetNames.back()}};
    }

    Strings m_sources;
    std::string m_target;
};

} // namespace

std::unique_ptr<Command> runCommand()
{
    return std::make_unique<RunCommand>();
}

} // namespace shiftlab::cli
