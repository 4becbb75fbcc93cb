#pragma once

#include "core/base/RunContext.h"
#include "core/base/Threads.h"

namespace shiftlab {

/// The part of a run's progress that one step takes.
struct Phase
{
    RunContext &context;
    std::string activity;
    double from = 0;
    double to = 1;

    void report(double fraction) const { context.report(std::lerp(from, to, fraction), activity); }

    /// Like shiftlab::forEachBlock(), with a report after every few blocks.
    void forEachBlock(Index count, Index blockSize,
                      const std::function<void(Index, Index)> &body) const
    {
        const Index wave = 8 * blockSize * ThreadBudget::current();
        for (Index start = 0; start < count; start += wave) {
            report(double(start) / double(count));
            shiftlab::forEachBlock(
                std::min(wave, count - start), blockSize,
                [&](Index first, Index size) { body(start + first, size); }, context.stop());
        }
    }
};

} // namespace shiftlab
