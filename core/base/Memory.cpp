#include "core/base/Memory.h"

#include "core/base/Error.h"
#include "core/base/Text.h"
#include "core/platform/Limits.h"

namespace shiftlab {

void requireMemory(double bytes, std::string_view what)
{
    // The rest is left to the data already loaded and to the system.
    constexpr double usableShare = 0.75;
    const double usable = usableShare * memoryLimit();
    if (bytes > usable) {
        throw InputError("{} needs {} of memory, and this computer can spare {}", what,
                         formatBytes(bytes), formatBytes(usable));
    }
}

} // namespace shiftlab
