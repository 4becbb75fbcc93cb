#include "core/deep/Backbones.h"

#include "core/base/Error.h"

namespace shiftlab {

const std::vector<BackboneInfo> &pretrainedBackbones()
{
    static const std::vector<BackboneInfo> backbones{};
    return backbones;
}

std::unique_ptr<Extractor> makeNetworkExtractor(const std::string &backbone,
                                                RunContext & /*context*/)
{
    throw InputError("there is no backbone '{}'", backbone);
}

} // namespace shiftlab
