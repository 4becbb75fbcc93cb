#pragma once

#include "core/session/Envelope.h"
#include "core/session/Session.h"

#include <streambuf>

namespace shiftlab {

struct StoredSession
{
    Session session;
    Path folder; ///< Where it was saved.
};

/// A Boost.Serialization binary archive in the current format: see core/base/Serialiser.h.
void encodeSession(const StoredSession &stored, std::streambuf &output);
std::string encodeSession(const StoredSession &stored);

/// Throws if the bytes are not an archive of that format, or the session contradicts itself.
StoredSession decodeSession(std::string_view bytes, std::uint64_t format = sessionFormatVersion);

} // namespace shiftlab
