#pragma once

#include "core/base/OutputFile.h"

#include <cstdint>
#include <functional>
#include <stop_token>
#include <streambuf>

// A session file is a header of 32 bytes, little-endian, and a payload:
//     "SHIFTLAB" | format version (8) | payload length (8) | XXH3 of the payload (8)
// Boost trusts what it reads, so all of this is verified before it sees a byte.
namespace shiftlab {

inline constexpr std::uint64_t sessionFormatVersion = 3;
inline constexpr std::size_t envelopeHeaderSize = 32;

/// Streams the payload to the disk, so that it is never held in memory. Returns the header.
std::string writeEnvelope(OutputFile &file,
                          const std::function<void(std::streambuf &)> &writePayload,
                          const std::stop_token &stop = {});

/// Whether these first bytes of a file are those of a session, of any format.
bool startsAsSession(std::string_view file);

struct Payload
{
    std::string_view bytes;
    std::uint64_t format = 0;
};

/// Takes a whole file. Throws an InputError that says what is wrong with it.
Payload verifiedPayload(std::string_view file);

} // namespace shiftlab
