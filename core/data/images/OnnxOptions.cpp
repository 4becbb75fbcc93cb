#include "core/data/images/OnnxOptions.h"

#include <ranges>

namespace shiftlab {

const Schema<OnnxOptions> &onnxOptionsSchema()
{
    static const auto schema =
        Schema<OnnxOptions>()
            .add(&OnnxOptions::output, {"output", "Output",
                                        "The ONNX network's output that gives the features, by its "
                                        "name or its number from 1."})
            .add(&OnnxOptions::pooling,
                 {"pooling", "Pooling", "How that output's tokens or positions become one row."})
            .add(&OnnxOptions::size,
                 {"size", "Input size",
                  "For a network that takes any size: 224, or height and width as 256x128."})
            .add(&OnnxOptions::crop, {"crop", "Crop",
                                      "The share of a picture's shorter side that the network "
                                      "sees; 0 squeezes in the whole picture.",
                                      0, 1})
            .add(&OnnxOptions::normalise, {"normalise", "Normalise",
                                           "The pixels' scale: ImageNet's or CLIP's statistics, -1 "
                                           "to 1, 0 to 1, or 0 to 255."})
            .add(&OnnxOptions::mean,
                 {"mean", "Pixel mean",
                  "Other means for pixels from 0 to 1: one, or three as 0.5+0.4+0.3."})
            .add(&OnnxOptions::deviation,
                 {"std", "Pixel deviation", "Other standard deviations, in the same form."});
    return schema;
}

bool isOnnxFile(std::string_view backbone)
{
    return lowerCase(backbone).ends_with(".onnx");
}

Parameters backboneOptionsOf(const Parameters &options)
{
    Parameters own = options;
    std::erase_if(own, [](const auto &option) {
        return option.first != "backbone"
               && !std::ranges::contains(onnxOptionsSchema().parameters, option.first,
                                         &Parameter::key);
    });
    return own;
}

std::string backboneArgumentOf(const Parameters &options)
{
    Parameters own = backboneOptionsOf(options);
    const std::string backbone = own["backbone"];
    own.erase("backbone");
    if (backbone.contains('.') && options.contains("rules"))
        own["rules"] = options.at("rules");
    Strings parts;
    for (const auto &[key, value] : own)
        parts.push_back(fmt::format("{}={}", key, value));
    return parts.empty() || backbone.empty() ? backbone : backbone + ':' + joined(parts, ",");
}

} // namespace shiftlab
