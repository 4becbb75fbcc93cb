#include "core/platform/Allocator.h"

#include <array>
#include <memory>
#include <utility>

#include <malloc.h>
#include <sys/mman.h>

namespace shiftlab {
namespace {

/// Blocks of this size or more get a mapping of their own, and smaller ones come from the heap.
constexpr std::size_t ownMappingBytes = 32 << 20;

void *withHugePages(void *block, std::size_t bytes)
{
    // Smaller blocks are mostly reused ones, whose pages are in place already.
    constexpr std::size_t leastBytes = 16 << 20;
    constexpr std::size_t hugePage = 2 << 20;
    void *start = block;
    if (bytes >= leastBytes && block && std::align(hugePage, hugePage, start, bytes))
        madvise(start, bytes / hugePage * hugePage, MADV_HUGEPAGE);
    return block;
}

} // namespace

// The linker's --wrap option (see core/CMakeLists.txt) sends the program's calls of malloc and
// operator new to the __wrap_ symbols, and gives the originals the __real_ ones.
void *systemMalloc(std::size_t bytes) asm("__real_malloc");
void *systemNew(std::size_t bytes) asm("__real__Znwm");
void *wrappedMalloc(std::size_t bytes) asm("__wrap_malloc");
void *wrappedNew(std::size_t bytes) asm("__wrap__Znwm");

void *wrappedMalloc(std::size_t bytes)
{
    return withHugePages(systemMalloc(bytes), bytes);
}

void *wrappedNew(std::size_t bytes)
{
    return withHugePages(systemNew(bytes), bytes);
}

void keepFreedMemory()
{
    mallopt(M_MMAP_THRESHOLD, ownMappingBytes);
    mallopt(M_TRIM_THRESHOLD, 128 << 20);
}

void prepareThreadHeap()
{
    thread_local bool isPrepared = false;
    if (std::exchange(isPrepared, true))
        return;
    // The blocks are freed untouched. Their addresses stay in the heap, and keep the advice.
    constexpr std::size_t bytes = ownMappingBytes - (2 << 20);
    const std::array blocks{wrappedMalloc(bytes), wrappedMalloc(bytes)};
    for (void *block : blocks)
        free(block);
}

} // namespace shiftlab
