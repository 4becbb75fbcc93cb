#pragma once

#include "core/base/Files.h"

#include <cstdint>

// A session file is a header of 32 bytes, little-endian, and a payload:
//     "SHIFTLAB" | format version (8) | payload length (8) | XXH3 of the payload (8)
// Boost trusts what it reads, so all of this is verified before it sees a byte.
namespace shiftlab {

inline constexpr std::uint64_t sessionFormatVersion = 1;
inline constexpr std::size_t envelopeHeaderSize = 32;

void writeEnvelope(const Path &path, std::string_view payload);

/// The whole file, verified: the payload starts at envelopeHeaderSize.
std::string readEnvelope(const Path &path);

} // namespace shiftlab
