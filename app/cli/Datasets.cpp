#include "app/cli/Datasets.h"

#include "app/cli/Terminal.h"
#include "core/data/Loading.h"
#include "core/data/Preprocessing.h"
#include "core/data/images/Extraction.h"
#include "core/session/Import.h"

namespace shiftlab::cli {
namespace {

std::vector<SharedDataset> load(const Strings &arguments, const std::string &backbone, bool oneEach)
{
    std::vector<DatasetOrigin> origins;
    origins.reserve(arguments.size());
    for (const std::string &argument : arguments)
        origins.push_back(originOf(argument, backbone));
    ProgressBar bar;
    return importDatasets(origins, {}, bar.context(), oneEach);
}

} // namespace

DatasetOrigin originOf(const std::string &argument, const std::string &backbone)
{
    DatasetOrigin origin = parseDatasetArgument(argument);
    if (backbone.empty() || origin.options.contains("backbone"))
        return origin;
    DatasetOrigin network = parseDatasetArgument(backbone); // FILE.onnx:output=NAME
    origin.options.merge(network.options);
    origin.options["backbone"] = network.path;
    return origin;
}

std::vector<SharedDataset> loadDatasets(const Strings &arguments, const std::string &backbone)
{
    return load(arguments, backbone, true);
}

std::vector<SharedDataset> loadAllDomains(const Strings &arguments, const std::string &backbone)
{
    return load(arguments, backbone, false);
}

void printNotes(const std::vector<SharedDataset> &datasets)
{
    for (const SharedDataset &dataset : datasets) {
        for (const std::string &note : dataset->notes)
            printMessage(fmt::format("note: {}: {}", dataset->name, note));
    }
}

Option preprocessOption(std::string &value)
{
    return {"--preprocess", &value, joined(allNames<Preprocessing>())};
}

Option backboneOption(std::string &value)
{
    return {"--backbone", &value,
            fmt::format("For images: {} or a weights file, such as "
                        "FILE.onnx:output=NAME,normalise=clip; {} by default",
                        joined(backboneNames()), defaultBackbone)};
}

} // namespace shiftlab::cli
