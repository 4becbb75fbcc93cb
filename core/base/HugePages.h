#pragma once

#include <memory>

#include <sys/mman.h>

namespace shiftlab {

/// Asks for huge pages under memory that is yet to be filled. Faulting in small ones would take
/// as long as parsing a file into them.
inline void preferHugePages(void *start, std::size_t bytes)
{
    constexpr std::size_t hugePage = 2 << 20;
    if (std::align(hugePage, hugePage, start, bytes))
        madvise(start, bytes / hugePage * hugePage, MADV_HUGEPAGE);
}

} // namespace shiftlab
