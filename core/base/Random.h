#pragma once

#include "core/base/Matrix.h"

#include <cstdint>
#include <random>

namespace shiftlab {

/// A seeded generator that gives the same numbers with every standard library.
class Random
{
public:
    /// Different streams of one seed are independent.
    explicit Random(std::uint64_t seed, std::uint64_t stream = 0);

    std::uint64_t nextSeed() { return m_engine(); }
    double uniform(double low = 0, double high = 1);
    double normal();
    Matrix normal(Index rows, Index columns);

    /// One of 0 .. count - 1.
    Index below(Index count);

    /// `count` different values of 0 .. size - 1 in random order, in O(count) time and memory.
    Indices sample(Index size, Index count);
    Indices permutation(Index size) { return sample(size, size); }

private:
    std::mt19937_64 m_engine;
};

} // namespace shiftlab
