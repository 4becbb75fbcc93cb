#include "core/deep/Modules.h"

#include "core/platform/Module.h"

namespace shiftlab {

bool hasTrunk(const Weights &weights)
{
    return std::ranges::any_of(std::views::keys(weights), [](const std::string &name) {
        return !name.starts_with("head.") && !name.starts_with(optimiserPrefix);
    });
}

decltype(shiftlabMakeNetwork) *loadTorch()
{
    return moduleFunction<decltype(shiftlabMakeNetwork)>(torchModule(), "shiftlabMakeNetwork");
}

std::unique_ptr<Network> makeNetwork(Weights weights, Depth depth)
{
    const auto make = loadTorch();
    return std::unique_ptr<Network>(make(weights, depth, hardware(hasTrunk(weights))));
}

} // namespace shiftlab
