#include "app/cli/Commands.h"
#include "app/cli/Datasets.h"
#include "app/cli/Terminal.h"

#include <nlohmann/json.hpp>

namespace shiftlab::cli {
namespace {

class InspectCommand final : public Command
{
    std::string name() const override { return "inspect"; }
    std::string description() const override { return "Show how a dataset is read"; }

    std::vector<Option> options() override
    {
        return {{"DATASET", &m_dataset, "FILE, or FILE:FEATURES,LABELS", true},
                backboneOption(m_backbone)};
    }

    ExitStatus run() override
    {
        const SharedDataset dataset = loadDatasets({m_dataset}, m_backbone).front();
        const Indices sizes = dataset->classSizes();
        Json classes = Json::object();
        std::vector<Strings> table{{"class", "samples"}};
        for (int label = 0; label < dataset->classCount(); ++label) {
            classes[dataset->classNames[label]] = sizes[label];
            table.push_back({dataset->classNames[label], std::to_string(sizes[label])});
        }
        if (json) {
            printJson({{"samples", dataset->size()},
                       {"features", dataset->width()},
                       {"classes", classes},
                       {"notes", dataset->notes}});
            return Success;
        }
        fmt::println("{}, {}, {}", counted(dataset->size(), "sample"),
                     counted(dataset->width(), "feature"),
                     dataset->hasLabels() ? counted(dataset->classCount(), "class") : "no labels");
        if (dataset->hasLabels())
            printTable(table);
        for (const std::string &note : dataset->notes)
            fmt::println("note: {}", note);
        return Success;
    }

    std::string m_dataset;
    std::string m_backbone;
};

} // namespace

std::unique_ptr<Command> inspectCommand()
{
    return std::make_unique<InspectCommand>();
}

} // namespace shiftlab::cli
