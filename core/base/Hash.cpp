#include "core/base/Hash.h"

#include <xxhash.h>

namespace shiftlab {

std::uint64_t hashOf(std::string_view bytes, std::uint64_t seed)
{
    return XXH3_64bits_withSeed(bytes.data(), bytes.size(), seed);
}

std::uint64_t hashOf(const Matrix &matrix, std::uint64_t seed)
{
    return hashOf(bytesOf(std::span(matrix.data(), matrix.size())), seed + matrix.cols());
}

} // namespace shiftlab
