#include "core/base/Random.h"

#include <boost/random/normal_distribution.hpp>
#include <boost/random/uniform_01.hpp>
#include <boost/random/uniform_int_distribution.hpp>

#include <numeric>
#include <unordered_map>
#include <utility>

namespace shiftlab {
namespace {

/// The first `count` steps of a Fisher-Yates shuffle of the values that `valueAt` refers to.
Indices shuffleFront(Random &random, Index size, Index count, auto valueAt)
{
    Indices chosen(count);
    for (Index i = 0; i < count; ++i) {
        const Index displaced = valueAt(i);
        chosen[i] = std::exchange(valueAt(i + random.below(size - i)), displaced);
    }
    return chosen;
}

} // namespace

Random::Random(std::uint64_t seed, std::uint64_t stream)
{
    std::seed_seq words{seed, seed >> 32, stream, stream >> 32};
    m_engine.seed(words);
}

double Random::uniform(double low, double high)
{
    return low + (high - low) * boost::random::uniform_01<double>()(m_engine);
}

double Random::normal()
{
    return boost::random::normal_distribution<double>()(m_engine);
}

Matrix Random::normal(Index rows, Index columns)
{
    Matrix values(rows, columns);
    std::generate_n(values.data(), values.size(), [this] { return normal(); });
    return values;
}

Index Random::below(Index count)
{
    return boost::random::uniform_int_distribution<Index>(0, count - 1)(m_engine);
}

Indices Random::sample(Index size, Index count)
{
    count = std::min(count, size);
    if (size <= 32 * count) {
        Indices values(size);
        std::iota(values.begin(), values.end(), 0);
        return shuffleFront(*this, size, count, [&](Index i) -> Index & { return values[i]; });
    }
    std::unordered_map<Index, Index> moved;
    return shuffleFront(*this, size, count,
                        [&](Index i) -> Index & { return moved.try_emplace(i, i).first->second; });
}

} // namespace shiftlab
