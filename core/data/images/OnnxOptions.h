#pragma once

#include "core/base/Parameters.h"

namespace shiftlab {

enum class Normalisation { ImageNet, Clip, Symmetric, Unit, None };

constexpr auto choiceNames(Normalisation /*unused*/)
{
    return names("imagenet", "clip", "symmetric", "unit", "none");
}

enum class Pooling { Automatic, ClassToken, Mean, None };

constexpr auto choiceNames(Pooling /*unused*/)
{
    return names("auto", "class-token", "mean", "none");
}

/// How to use the user's own ONNX network as a backbone. They are among a dataset's reading
/// options.
struct OnnxOptions
{
    std::string output;
    Pooling pooling = Pooling::Automatic;
    std::string size;
    double crop = 0.875;
    Normalisation normalise = Normalisation::ImageNet;
    std::string mean;
    std::string deviation;
};

const Schema<OnnxOptions> &onnxOptionsSchema();

bool isOnnxFile(std::string_view backbone);

/// Those of a dataset's reading options that say how pictures become features.
Parameters backboneOptionsOf(const Parameters &options);

/// The same as one value of --backbone: "net.onnx:output=pooled,size=256". Empty if they name none.
std::string backboneArgumentOf(const Parameters &options);

} // namespace shiftlab
