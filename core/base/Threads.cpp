#include "core/base/Threads.h"

#include "core/base/Error.h"

#include <atomic>
#include <exception>

#include <omp.h>

// LLVM's OpenMP runtime has this, and GNU's does not.
extern "C" [[gnu::weak]] void kmp_set_blocktime(int milliseconds); // NOLINT

namespace shiftlab {

int coreCount()
{
    return omp_get_num_procs();
}

ThreadBudget::ThreadBudget(int threads) : m_previous(omp_get_max_threads())
{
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

} // namespace shiftlab
