#include "core/base/LargeMatrix.h"

#include <sys/mman.h>

namespace shiftlab {

void preferHugePages(void *memory, std::size_t bytes)
{
    constexpr std::size_t hugePage = 2 << 20;
    if (std::align(hugePage, hugePage, memory, bytes))
        madvise(memory, bytes / hugePage * hugePage, MADV_HUGEPAGE);
}

} // namespace shiftlab
