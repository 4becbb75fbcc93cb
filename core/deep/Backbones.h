#pragma once

#include "core/base/Files.h"
#include "core/data/images/Extractor.h"
#include "core/data/images/OnnxOptions.h"

namespace shiftlab {

struct BackboneInfo
{
    std::string id;
    std::string description;
    std::string repository; ///< On the Hugging Face hub.
    std::string revision;   ///< The commit that has these weights.
    std::string sha256;     ///< Of its model.safetensors.
};

const std::vector<BackboneInfo> &pretrainedBackbones();

/// Whether this is a pretrained backbone's id or a .safetensors file, which can be trained further.
bool isTrainable(const std::string &backbone);

/// The safetensors file of such a backbone, fetched first if need be.
Path weightsFile(const std::string &backbone, RunContext &context);

/// A value of --backbone, taken apart; see backboneArgumentOf().
struct BackboneChoice
{
    std::string name; ///< An id or a path.
    OnnxOptions onnx;
    std::string changes; ///< The options that are not at their defaults: ":size=256".
    bool asInVersion02 = false;

    /// Throws an InputError if an option is wrong, or the backbone takes none.
    static BackboneChoice parse(const std::string &argument);
};

/// A file's bytes. A network's take in what it needs of the files beside it.
std::string selfContainedFile(const Path &file);

/// The hashOf() those bytes.
std::uint64_t hashOfWeights(const Path &file);

Strings onnxOutputNames(const Path &file);

/// A NetworkFactory. `backbone` is a pretrained backbone's id, or the path of a .safetensors or
/// .onnx file, which may have options.
std::unique_ptr<Extractor> makeNetworkExtractor(const std::string &backbone, RunContext &context);

} // namespace shiftlab
