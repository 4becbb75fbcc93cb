#pragma once

#include "core/session/Session.h"

namespace shiftlab {

struct StoredSession
{
    Session session;
    Path folder; ///< Where it was saved.
};

/// A Boost.Serialization binary archive.
void encodeSession(const StoredSession &stored, std::streambuf &output);
std::string encodeSession(const StoredSession &stored);

/// Throws if the bytes are not an archive, or the session contradicts itself.
StoredSession decodeSession(std::string_view bytes);

} // namespace shiftlab
