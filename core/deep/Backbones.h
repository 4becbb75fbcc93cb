#pragma once

#include "core/data/images/Extractor.h"

namespace shiftlab {

struct BackboneInfo
{
    std::string id;
    std::string description;
    std::string repository; ///< On the Hugging Face hub.
};

const std::vector<BackboneInfo> &pretrainedBackbones();

/// A NetworkFactory. `backbone` is a pretrained backbone's id, or the path of a .safetensors or
/// .onnx file.
std::unique_ptr<Extractor> makeNetworkExtractor(const std::string &backbone, RunContext &context);

} // namespace shiftlab
