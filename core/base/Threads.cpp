#include "core/base/Threads.h"

#include "core/base/Error.h"
#include "core/platform/Allocator.h"
#include "core/platform/Limits.h"

#include <atomic>
#include <exception>
#include <future>
#include <mutex>

#include <omp.h>

// LLVM's OpenMP runtime has this, and GNU's does not.
extern "C" [[gnu::weak]] void kmp_set_blocktime(int milliseconds); // NOLINT

namespace shiftlab {
namespace {

/// The one count above 1 with which threads may call BLAS, and how many of them do.
struct SharedBlasCount
{
    std::mutex mutex;
    int threads = 0;
    int users = 0;
};

SharedBlasCount sharedCount;
thread_local int ownBudget = 0; ///< Zero on a thread that has no ThreadBudget.
thread_local int ownBlasThreads = 1;

bool isInParallelLoop()
{
    return omp_get_level() > 0;
}

/// Gives BLAS as many of this thread's budget as is safe. OpenBLAS asks OpenMP for the count.
void claimBlasThreads()
{
    const std::scoped_lock lock(sharedCount.mutex);
    if (ownBlasThreads > 1)
        --sharedCount.users;
    if (sharedCount.users == 0)
        sharedCount.threads = std::max(ownBudget, 1);
    ownBlasThreads = ownBudget >= sharedCount.threads ? sharedCount.threads : 1;
    if (ownBlasThreads > 1)
        ++sharedCount.users;
    omp_set_num_threads(ownBlasThreads);
}

} // namespace

int coreCount()
{
    // OpenMP counts the cores that the process may run on. A quota limits its time on them.
    static const double quota = std::ceil(controlGroupLimits().cores);
    return int(std::min<double>(omp_get_num_procs(), quota));
}

ThreadBudget::ThreadBudget(int threads)
    : m_previousBudget(ownBudget), m_previousBlasThreads(omp_get_max_threads())
{
    if (isInParallelLoop())
        return;
    prepareThreadHeap();
    ownBudget = std::max(threads, 1);
    claimBlasThreads();
    // OpenMP's idle threads would otherwise spin for 200 ms, on cores that other runs need.
    if (kmp_set_blocktime)
        kmp_set_blocktime(1);
}

ThreadBudget::~ThreadBudget()
{
    if (isInParallelLoop())
        return;
    ownBudget = m_previousBudget;
    claimBlasThreads();
    if (ownBudget == 0)
        omp_set_num_threads(m_previousBlasThreads);
}

int ThreadBudget::current()
{
    return isInParallelLoop() || ownBudget == 0 ? blasThreads() : ownBudget;
}

int ThreadBudget::blasThreads()
{
    return isInParallelLoop() ? 1 : omp_get_max_threads();
}

void ThreadBudget::refresh()
{
    if (ownBlasThreads < ownBudget && !isInParallelLoop())
        claimBlasThreads();
}

void parallelFor(Index count, const std::function<void(Index)> &body, const std::stop_token &stop)
{
    ThreadBudget::refresh();
    const int threads = ThreadBudget::current();
    // A single task stays outside a parallel region, where BLAS may use the whole budget.
    if (count <= 1 || threads == 1) {
        for (Index i = 0; i < count; ++i) {
            throwIfCancelled(stop);
            body(i);
        }
        return;
    }

    std::atomic_flag failed;
    std::exception_ptr failure;
#pragma omp parallel for schedule(dynamic) num_threads(threads)
    for (Index i = 0; i < count; ++i) {
        if (failed.test())
            continue;
        try {
            prepareThreadHeap();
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
    // The rows are divided into at most 16 parts, each with a sum of its own. A part covers at
    // least four times as many rows as the sum has, so that the sums take little memory.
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

void bothInParallel(const std::function<void(std::size_t)> &work)
{
    const int threads = ThreadBudget::current();
    if (threads < 4) {
        parallelFor(2, [&](Index side) { work(side); });
        return;
    }
    const ThreadBudget half(threads / 2);
    std::future<void> second = std::async(std::launch::async, [&] {
        const ThreadBudget otherHalf(threads / 2);
        work(1);
    });
    work(0);
    second.get();
}

} // namespace shiftlab
