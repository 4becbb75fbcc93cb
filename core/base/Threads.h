#pragma once

#include "core/base/Matrix.h"

#include <functional>
#include <stop_token>

namespace shiftlab {

int coreCount();

/// Sets how many threads BLAS and the loops below may use when called from this thread.
class ThreadBudget
{
public:
    explicit ThreadBudget(int threads);
    ~ThreadBudget();
    ThreadBudget(const ThreadBudget &) = delete;
    ThreadBudget &operator=(const ThreadBudget &) = delete;

    static int current();

private:
    int m_previous;
};

/// Calls body(0 .. count - 1) within the thread budget. The first exception, or Cancelled, ends
/// the loop and reaches the caller.
void parallelFor(Index count, const std::function<void(Index)> &body,
                 const std::stop_token &stop = {});

/// Calls body(first, size) for consecutive blocks that cover 0 .. count - 1.
void forEachBlock(Index count, Index blockSize, const std::function<void(Index, Index)> &body,
                  const std::stop_token &stop = {});

/// The sum of what add(first, size, sum) adds to `zero` for each block, in an order that does not
/// depend on the number of threads.
Matrix sumOverBlocks(Index count, Index blockSize, const Matrix &zero,
                     const std::function<void(Index, Index, Matrix &)> &add,
                     const std::stop_token &stop = {});

/// Calls work(0) and work(1), each with half the budget. It suits LAPACK, which gains little from
/// a second thread.
void sideBySide(const std::function<void(std::size_t)> &work);

} // namespace shiftlab
