#include "app/cli/Datasets.h"

#include "app/cli/Terminal.h"
#include "core/data/Loading.h"
#include "core/data/Preprocessing.h"
#include "core/session/Import.h"

namespace shiftlab::cli {

std::vector<SharedDataset> loadDatasets(const Strings &arguments)
{
    std::vector<DatasetOrigin> origins;
    for (const std::string &argument : arguments)
        origins.push_back(parseDatasetArgument(argument));
    ProgressBar bar;
    return importDatasets(origins, {}, bar.context());
}

void printNotes(const std::vector<SharedDataset> &datasets)
{
    for (const SharedDataset &dataset : datasets) {
        for (const std::string &note : dataset->notes)
            printMessage(fmt::format("note: {}: {}", dataset->name, note));
    }
}

void requireSeparateOutput(const Path &output, const std::vector<Path> &inputs)
{
    if (output.empty())
        return;
    requireWritableFile(output);
    for (const Path &input : inputs) {
        std::error_code ignored;
        if (equivalent(output, input, ignored))
            throw InputError("{}: it is an input, so it cannot be the output", output.string());
    }
}

Option preprocessOption(std::string &value)
{
    return {"--preprocess", &value, joined(allNames<Preprocessing>())};
}

} // namespace shiftlab::cli
