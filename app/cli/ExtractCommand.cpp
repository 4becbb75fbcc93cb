#include "app/cli/Commands.h"
#include "app/cli/Datasets.h"
#include "app/cli/Outputs.h"
#include "app/cli/Terminal.h"
#include "core/data/Export.h"
#include "core/data/Origin.h"

#include <nlohmann/json.hpp>

namespace shiftlab::cli {
namespace {

class ExtractCommand final : public Command
{
    std::string name() const override { return "extract"; }
    std::string description() const override
    {
        return "Write the features of images, or of any dataset, to a file";
    }

    std::vector<Option> options() override
    {
        return {{"DATASET", &m_dataset, "An image folder, an image list or a feature file", true},
                backboneOption(m_backbone),
                {"--out", &m_file, "A .npz, .mat, .csv or .parquet file", true}};
    }

    ExitStatus run() override
    {
        requireExportPath(m_file);
        const SharedDataset dataset = loadDatasets({m_dataset}, m_backbone).front();
        requireSafeOutputs({.exports = {m_file}}, {}, inputsOf(dataset->origin));
        printNotes({dataset});
        exportDataset(*dataset, m_file, ProgressBar().context());
        if (json) {
            printJson({{"file", m_file},
                       {"samples", dataset->size()},
                       {"features", dataset->width()},
                       {"notes", dataset->notes}});
        } else {
            fmt::println("{}: {}, {}", m_file, counted(dataset->size(), "sample"),
                         counted(dataset->width(), "feature"));
        }
        return Success;
    }

    std::string m_dataset;
    std::string m_backbone;
    std::string m_file;
};

} // namespace

std::unique_ptr<Command> extractCommand()
{
    return std::make_unique<ExtractCommand>();
}

} // namespace shiftlab::cli
