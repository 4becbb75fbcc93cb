#include "core/deep/Modules.h"

#include <dlfcn.h>

namespace shiftlab {
namespace {

/// Modules lie in lib/shiftlab beside the program's own folder, and stay loaded.
template <typename Function>
Function *entryPoint(std::string_view module, const char *name)
{
    const Path prefix = std::filesystem::read_symlink("/proc/self/exe").parent_path().parent_path();
    const Path file = prefix / fmt::format("lib/shiftlab/shiftlab_{}.so", module);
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
