#pragma once

#include "core/base/Files.h"
#include "core/data/images/Extractor.h"

namespace shiftlab {

struct BackboneInfo
{
    std::string id;
    std::string description;
    std::string repository; ///< On the Hugging Face hub.
    std::string sha256;     ///< Of its model.safetensors.
};

const std::vector<BackboneInfo> &pretrainedBackbones();

/// Whether this is a pretrained backbone's id or a .safetensors file, which can be trained further.
bool isTrainable(const std::string &backbone);

/// The safetensors file of such a backbone, fetched first if need be.
Path weightsFile(const std::string &backbone, RunContext &context);

/// A NetworkFactory. `backbone` is a pretrained backbone's id, or the path of a .safetensors or
/// .onnx file.
std::unique_ptr<Extractor> makeNetworkExtractor(const std::string &backbone, RunContext &context);

} // namespace shiftlab
