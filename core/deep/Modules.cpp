#include "core/deep/Modules.h"

#include "core/platform/Module.h"

namespace shiftlab {

std::unique_ptr<Network> makeNetwork(Weights weights, Depth depth)
{
    const auto make = moduleFunction<decltype(shiftlabMakeNetwork)>("torch", "shiftlabMakeNetwork");
    return std::unique_ptr<Network>(make(weights, depth));
}

std::unique_ptr<Extractor> makeOnnxExtractor(const Path &file)
{
    const auto make =
        moduleFunction<decltype(shiftlabMakeOnnxExtractor)>("onnx", "shiftlabMakeOnnxExtractor");
    return std::unique_ptr<Extractor>(make(file));
}

} // namespace shiftlab
