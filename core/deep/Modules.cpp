#include "core/deep/Modules.h"

#include <dlfcn.h>

namespace shiftlab {
namespace {

/// Modules lie in lib/shiftlab, which linking the core puts on the run path. They stay loaded.
template <typename Function>
Function *entryPoint(std::string_view module, const char *name)
{
    const std::string file = fmt::format("shiftlab_{}.so", module);
    void *library = dlopen(file.c_str(), RTLD_LAZY | RTLD_LOCAL);
    void *symbol = library ? dlsym(library, name) : nullptr;
    if (!symbol)
        throw Error("the {} module cannot be loaded: {}", module, dlerror());
    return reinterpret_cast<Function *>(symbol);
}

} // namespace

std::unique_ptr<Network> makeNetwork(Weights weights, Depth depth)
{
    const auto make = entryPoint<decltype(shiftlabMakeNetwork)>("torch", "shiftlabMakeNetwork");
    return std::unique_ptr<Network>(make(weights, depth));
}

std::unique_ptr<Extractor> makeOnnxExtractor(const Path &file)
{
    const auto make =
        entryPoint<decltype(shiftlabMakeOnnxExtractor)>("onnx", "shiftlabMakeOnnxExtractor");
    return std::unique_ptr<Extractor>(make(file));
}

} // namespace shiftlab
