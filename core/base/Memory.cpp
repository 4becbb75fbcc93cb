#include "core/base/Memory.h"

#include "core/base/Error.h"
#include "core/base/Text.h"

#include <malloc.h>
#include <unistd.h>

namespace shiftlab {

void requireMemory(double bytes, std::string_view what)
{
    // The rest is left to the data already loaded and to the system.
    constexpr double usableShare = 0.75;
    const double usable = usableShare * double(sysconf(_SC_PHYS_PAGES) * sysconf(_SC_PAGESIZE));
    if (bytes > usable) {
        throw InputError("{} needs {} of memory, and this computer can spare {}", what,
                         formatBytes(bytes), formatBytes(usable));
    }
}

void keepFreedMemory()
{
    mallopt(M_MMAP_THRESHOLD, 32 << 20);
    mallopt(M_TRIM_THRESHOLD, 128 << 20);
}

} // namespace shiftlab
