#include "app/cli/Commands.h"
#include "app/cli/Datasets.h"
#include "app/cli/ExperimentCommand.h"
#include "app/cli/Terminal.h"
#include "core/data/Catalogue.h"
#include "core/data/images/ImageFiles.h"

namespace shiftlab::cli {
namespace {

/// A lone folder that holds only files, and no pictures, stands for those files.
Strings withFolderListed(const Strings &datasets)
{
    if (datasets.size() != 1)
        return datasets;
    Strings files;
    std::error_code ignored;
    for (const auto &entry : std::filesystem::directory_iterator(datasets.front(), ignored)) {
        const std::string name = entry.path().filename().string();
        if (name.starts_with('.'))
            continue;
        if (entry.is_directory(ignored) || isImageName(name))
            return datasets;
        files.push_back(entry.path().string());
    }
    std::ranges::sort(files);
    return files.empty() ? datasets : files;
}

class BenchmarkCommand final : public ExperimentCommand
{
    std::string name() const override { return "benchmark"; }
    std::string description() const override
    {
        return "Run methods on every ordered pair of datasets";
    }

    std::vector<Option> datasetOptions() override
    {
        return {{"DATASETS", &m_datasets,
                 "Two or more datasets, a folder of them, one with several domains, or an id from "
                 "`catalogue`",
                 true},
                {"--leave-one-out", &m_leaveOneOut,
                 "Make each dataset the target of all the others together"}};
    }

    std::vector<SharedDataset> loadInputs(const std::string &backbone) const override
    {
        const std::optional<Benchmark> known = fromCatalogue();
        if (!known)
            return loadAllDomains(withFolderListed(m_datasets), backbone);
        Strings paths;
        for (const DatasetOrigin &origin : fetchBenchmark(*known, ProgressBar().context()))
            paths.push_back(origin.path);
        printMessage("credit: " + known->credit);
        return loadAllDomains(paths, backbone);
    }

    Preprocessing usualPreprocessing() const override
    {
        return fromCatalogue()
            .transform([](const Benchmark &known) { return known.preprocessing; })
            .value_or(Preprocessing::Automatic);
    }

    /// A file or folder of the same name comes first.
    std::optional<Benchmark> fromCatalogue() const
    {
        std::error_code ignored;
        if (m_datasets.size() != 1 || std::filesystem::exists(m_datasets.front(), ignored))
            return std::nullopt;
        const std::vector<Benchmark> catalogue = readCatalogue();
        const auto found = std::ranges::find(catalogue, m_datasets.front(), &Benchmark::id);
        return found == catalogue.end() ? std::nullopt : std::optional(*found);
    }

    std::vector<Task> tasks(const Strings &datasetNames) const override
    {
        if (datasetNames.size() < 2)
            throw InputError("a benchmark needs at least two datasets");
        return m_leaveOneOut ? leaveOneOutTasks(datasetNames) : allTasks(datasetNames);
    }

    Strings m_datasets;
    bool m_leaveOneOut = false;
};

} // namespace

std::unique_ptr<Command> benchmarkCommand()
{
    return std::make_unique<BenchmarkCommand>();
}

} // namespace shiftlab::cli
