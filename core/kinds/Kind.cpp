#include "core/kinds/Kind.h"

namespace shiftlab {

std::string firstIdle(const Strings &available, const Strings &taken)
{
    const auto idle = std::ranges::find_if(
        available, [&](const std::string &name) { return !std::ranges::contains(taken, name); });
    return idle == available.end() ? "" : *idle;
}

} // namespace shiftlab
