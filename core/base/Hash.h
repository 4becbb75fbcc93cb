#pragma once

#include "core/base/Matrix.h"

#include <cstdint>
#include <span>
#include <string_view>

namespace shiftlab {

/// XXH3. Passing one hash as the seed of the next hashes a sequence.
std::uint64_t hashOf(std::string_view bytes, std::uint64_t seed = 0);
std::uint64_t hashOf(const Matrix &matrix, std::uint64_t seed = 0);

template <typename Value>
std::string_view bytesOf(std::span<const Value> values)
{
    return {reinterpret_cast<const char *>(values.data()), values.size_bytes()};
}

} // namespace shiftlab
