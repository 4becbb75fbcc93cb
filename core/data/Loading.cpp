#include "core/data/Loading.h"

#include "core/data/Example.h"
#include "core/data/ReadOptions.h"
#include "core/data/readers/MatFile.h"

namespace shiftlab {
namespace {

Dataset readDataset(const Path &path, const ReadOptions &options)
{
    if (lowerCase(path.extension().string()) == ".mat")
        return datasetFromArrays(*openMatFile(path), options);
    throw InputError("the file's type is not one that Shiftlab reads (.mat)");
}

} // namespace

DatasetOrigin parseDatasetArgument(std::string_view argument)
{
    std::error_code ignored;
    const auto colon = argument.rfind(':');
    if (colon == std::string_view::npos || isExample(argument)
        || std::filesystem::exists(argument, ignored)) {
        return {.path = argument};
    }

    DatasetOrigin origin{.path = argument.substr(0, colon)};
    constexpr auto positional = names("features", "labels");
    std::size_t position = 0;
    for (const std::string_view part : split(argument.substr(colon + 1), ',')) {
        if (const auto equals = part.find('='); equals != std::string_view::npos)
            origin.options.emplace(part.substr(0, equals), part.substr(equals + 1));
        else if (position < positional.size())
            origin.options.emplace(positional[position++], part);
        else
            throw InputError("{}: write FILE:FEATURES,LABELS", argument);
    }
    return origin;
}

Dataset loadDataset(const DatasetOrigin &origin, RunContext &context)
{
    context.report(0, "reading " + origin.path.filename().string());
    const bool example = isExample(origin.path);
    if (!example)
        requireReadableFile(origin.path);
    try {
        const auto &schema = readOptionsSchema();
        const Parameters resolved = schema.resolve(origin.options, "dataset");
        const ReadOptions options = schema.read(resolved);
        Dataset dataset = example ? drawExample(origin.path) : readDataset(origin.path, options);
        dataset.origin = {example ? origin.path : absolute(origin.path).lexically_normal(),
                          schema.changed(resolved)};
        if (dataset.name.empty())
            dataset.name = origin.path.stem().string();
        if (!options.features.empty())
            dataset.name += ':' + options.features;
        return sealed(std::move(dataset));
    } catch (const Cancelled &) {
        throw;
    } catch (const std::exception &error) {
        throw InputError("{}: {}", origin.path.string(), messageOf(error));
    }
}

} // namespace shiftlab
