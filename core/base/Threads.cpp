#include "core/base/Threads.h"

#include "core/base/Error.h"
#include "core/base/LargeMatrix.h"

#include <atomic>
#include <exception>
#include <future>

#include <omp.h>

// LLVM's OpenMP runtime has this, and GNU's does not.
extern "C" [[gnu::weak]] void kmp_set_blocktime(int milliseconds); // NOLINT

namespace shiftlab {
namespace {

/// Page faults take a fifth of a short run. This grows the thread's own heap once, untouched, and
/// asks for huge pages under it; see keepFreedMemory() for why it stays.
void prepareHeap()
{
    thread_local bool isPrepared = false;
    if (std::exchange(isPrepared, true))
        return;
    constexpr std::size_t bytes = 30 << 20; // The allocator maps larger blocks on their own.
    std::array<std::unique_ptr<char[]>, 2> blocks;
    for (auto &block : blocks) {
        block = std::make_unique_for_overwrite<char[]>(bytes);
        preferHugePages(block.get(), bytes);
    }
}

} // namespace

int coreCount()
{
    return omp_get_num_procs();
}

ThreadBudget::ThreadBudget(int threads) : m_previous(omp_get_max_threads())
{
    prepareHeap();
    omp_set_num_threads(std::max(threads, 1));
    // Idle helpers would otherwise spin for 200 ms, on cores that other runs need.
    if (kmp_set_blocktime)
        kmp_set_blocktime(1);
}

ThreadBudget::~ThreadBudget()
{
    omp_set_num_threads(m_previous);
}

int ThreadBudget::current()
{
    return omp_in_parallel() ? 1 : omp_get_max_threads();
}

void parallelFor(Index count, const std::function<void(Index)> &body, const std::stop_token &stop)
{
    // A single task stays outside a parallel region, where BLAS may use the whole budget.
    if (count <= 1 || ThreadBudget::current() == 1) {
        for (Index i = 0; i < count; ++i) {
            throwIfCancelled(stop);
            body(i);
        }
        return;
    }

    std::atomic_flag failed;
    std::exception_ptr failure;
#pragma omp parallel for schedule(dynamic)
    for (Index i = 0; i < count; ++i) {
        if (failed.test())
            continue;
        try {
            prepareHeap();
            throwIfCancelled(stop);
            body(i);
        } catch (...) {
            if (!failed.test_and_set())
                failure = std::current_exception();
        }
    }
    if (failure)
        std::rethrow_exception(failure);
}

void forEachBlock(Index count, Index blockSize, const std::function<void(Index, Index)> &body,
                  const std::stop_token &stop)
{
    const auto runBlock = [&](Index block) {
        const Index first = block * blockSize;
        body(first, std::min(blockSize, count - first));
    };
    parallelFor((count + blockSize - 1) / blockSize, runBlock, stop);
}

Matrix sumOverBlocks(Index count, Index blockSize, const Matrix &zero,
                     const std::function<void(Index, Index, Matrix &)> &add,
                     const std::stop_token &stop)
{
    // Each part has a sum of its own, which must stay small beside the rows that it covers.
    const Index parts = std::clamp<Index>(count / std::max(blockSize, 4 * zero.rows()), 1, 16);
    std::vector<Matrix> sums(parts, zero);
    parallelFor(parts, [&](Index part) {
        const Index end = count * (part + 1) / parts;
        for (Index first = count * part / parts; first < end; first += blockSize) {
            throwIfCancelled(stop);
            add(first, std::min(blockSize, end - first), sums[part]);
        }
    });
    for (Index part = 1; part < parts; ++part)
        sums[0] += sums[part];
    return std::move(sums[0]);
}

void sideBySide(const std::function<void(std::size_t)> &work)
{
    const int threads = ThreadBudget::current();
    if (threads < 4) {
        parallelFor(2, [&](Index side) { work(side); });
        return;
    }
    const auto workWithHalf = [&](std::size_t side) {
        const ThreadBudget half(threads / 2);
        work(side);
    };
    std::future<void> second = std::async(std::launch::async, workWithHalf, 1);
    workWithHalf(0);
    second.get();
}

} // namespace shiftlab
