#include "core/data/Origin.h"

#include "core/data/Example.h"
#include "core/data/ReadOptions.h"

namespace shiftlab {
namespace {

Path tidy(const Path &path)
{
    const Path normal = absolute(path).lexically_normal();
    return normal.has_filename() ? normal : normal.parent_path();
}

/// Whether the option's value is a path. That of `backbone` may also be a network's name.
bool holdsPath(std::string_view key, const std::string &value)
{
    return std::ranges::contains(pathOptions, key) && !value.empty()
           && (key != "backbone" || value.find_first_of("./") != std::string::npos);
}

} // namespace

DatasetOrigin parseDatasetArgument(std::string_view argument)
{
    std::error_code ignored;
    const auto exists = [&](std::string_view path) {
        return std::filesystem::exists(path, ignored);
    };
    auto colon = argument.rfind(':');
    if (colon == std::string_view::npos || isExample(argument) || exists(argument))
        return {.path = argument};
    // An option's value may hold a colon too.
    for (auto at = argument.find(':'); at < colon && !exists(argument.substr(0, colon));
         at = argument.find(':', at + 1))
        colon = exists(argument.substr(0, at)) ? at : colon;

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

DatasetOrigin anchored(DatasetOrigin origin)
{
    if (isExample(origin.path) || origin.path.empty())
        return origin;
    origin.path = tidy(origin.path);
    const Path folder = origin.path.parent_path();
    const auto anchor = origin.options.extract("anchor");
    for (auto &[key, value] : origin.options) {
        if (!holdsPath(key, value))
            continue;
        // A relative path counts from the working folder, or else from the dataset's.
        std::error_code ignored;
        const Path beside =
            tidy(folder / (anchor ? Path(value).lexically_relative(anchor.mapped()) : Path(value)));
        const bool follow =
            exists(beside, ignored)
            && (anchor ? Path(value).is_absolute() : !std::filesystem::exists(value, ignored));
        value = follow ? beside : tidy(value);
    }
    if (inputsOf(origin).size() > 1)
        origin.options["anchor"] = folder;
    return origin;
}

std::vector<Path> inputsOf(const DatasetOrigin &origin)
{
    std::vector<Path> inputs{origin.path};
    for (const auto &[key, value] : origin.options) {
        if (holdsPath(key, value))
            inputs.emplace_back(value);
    }
    return inputs;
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

std::string datasetName(const DatasetOrigin &origin)
{
    const auto option = [&](const char *key) {
        return origin.options.contains(key) ? origin.options.at(key) : "";
    };
    if (std::error_code ignored; is_directory(origin.path, ignored)) {
        const bool wrapper = lowerCase(origin.path.filename().string()) == "images";
        const Path folder = wrapper ? origin.path.parent_path() : origin.path;
        return option("domain").empty() ? folder.filename().string() : option("domain");
    }
    const bool variable = option("features").find_first_of("+.") == std::string::npos;
    const std::string part =
        option("domain").empty() && variable ? option("features") : option("domain");
    const Path file =
        lowerCase(origin.path.extension().string()) == ".gz" ? origin.path.stem() : origin.path;
    const std::string sheet = option("sheet").empty() ? "" : ':' + option("sheet");
    return file.stem().string() + sheet + (part.empty() ? "" : ':' + part);
}

} // namespace shiftlab
