#include "core/base/LargeMatrix.h"

#include <sys/mman.h>

namespace shiftlab {

void preferHugePages(void *memory, std::size_t bytes)
{
    // Smaller blocks are reused by the allocator, and have had their page faults.
    constexpr std::size_t leastBytes = 16 << 20;
    constexpr std::size_t hugePage = 2 << 20;
    if (bytes >= leastBytes && std::align(hugePage, hugePage, memory, bytes))
        madvise(memory, bytes / hugePage * hugePage, MADV_HUGEPAGE);
}

} // namespace shiftlab
