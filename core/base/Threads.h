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

} // namespace shiftlab
