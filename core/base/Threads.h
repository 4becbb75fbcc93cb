#pragma once

#include "core/base/Matrix.h"

#include <functional>
#include <stop_token>

namespace shiftlab {

/// The cores that this process may use, within a container's or a scheduler's limit.
int coreCount();

/// Sets, while it lives, how many threads the loops below, BLAS and libtorch may use when they are
/// called from this thread. Every thread that computes beside others must have one.
///
/// OpenBLAS keeps one thread count for the whole process, and gives wrong products if two callers
/// ask for different counts above 1 at once. So all the threads that run BLAS in parallel share one
/// count, which the first of them sets. A thread with a larger budget uses that count, and one with
/// a smaller budget runs BLAS on one thread. The loops below always get the whole budget.
class ThreadBudget
{
public:
    explicit ThreadBudget(int threads);
    ~ThreadBudget();
    ThreadBudget(const ThreadBudget &) = delete;
    ThreadBudget &operator=(const ThreadBudget &) = delete;

    /// This thread's budget, which is 1 inside a parallel loop.
    static int current();

    /// The threads that BLAS and libtorch use when they are called from this thread.
    static int blasThreads();

    /// Raises blasThreads() to the budget, if the threads that held it lower have finished. The
    /// loops below and each report of progress call it.
    static void refresh();

private:
    int m_previousBudget;
    int m_previousBlasThreads;
};

/// Calls body(0 .. count - 1) within the thread budget. The first exception, or Cancelled, ends
/// the loop and reaches the caller.
void parallelFor(Index count, const std::function<void(Index)> &body,
                 const std::stop_token &stop = {});

/// Calls body(first, size) in parallel, for consecutive blocks that cover 0 .. count - 1.
void forEachBlock(Index count, Index blockSize, const std::function<void(Index, Index)> &body,
                  const std::stop_token &stop = {});

/// A sum over blocks of 0 .. count - 1, in parallel. add(first, size, sum) adds one block's term to
/// `sum`, and `zero` gives the shape. The rounding does not depend on the number of threads.
Matrix sumOverBlocks(Index count, Index blockSize, const Matrix &zero,
                     const std::function<void(Index, Index, Matrix &)> &add,
                     const std::stop_token &stop = {});

/// Calls work(0) and work(1) at the same time, each with half the budget. Two LAPACK calls finish
/// sooner this way than one after the other, because each gains little from more threads.
void bothInParallel(const std::function<void(std::size_t)> &work);

} // namespace shiftlab
