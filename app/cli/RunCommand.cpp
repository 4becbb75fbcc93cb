#include "app/cli/Commands.h"
#include "app/cli/Datasets.h"
#include "app/cli/ExperimentCommand.h"
#include "app/cli/Terminal.h"
#include "core/session/LabelFile.h"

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
            {"--target", &m_target, "The dataset to classify", true},
            {"--labels", &m_labelFiles,
             "Labels for some target rows: a table with `label`, and `row` or `name`"},
            {"--use-file-labels", &m_useFileLabels,
             "Learn from the labels that the target's own file has, and score none of them"}};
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

    std::vector<Path> addLabelsTo(Session &session, const Workspace &workspace) const override
    {
        const Dataset &target = workspace.dataset(session.datasets.back().name);
        if (m_useFileLabels)
            session.labels[target.name].labels = labelsInFile(target);
        for (const std::string &file : m_labelFiles)
            addLabels(session.labels[target.name],
                      readLabelFile(file, target, ProgressBar().context()));
        return {m_labelFiles.begin(), m_labelFiles.end()};
    }

    Strings m_labelFiles;
    bool m_useFileLabels = false;
    Strings m_sources;
    std::string m_target;
};

} // namespace

std::unique_ptr<Command> runCommand()
{
    return std::make_unique<RunCommand>();
}

} // namespace shiftlab::cli
