#pragma once

#include "core/session/Session.h"

namespace shiftlab {

struct StoredSession
{
    Session session;
    Path folder; ///< Where it was saved.
};

/// A Boost.Serialization binary archive.
std::string encodeSession(const StoredSession &stored);
StoredSession decodeSession(std::string_view bytes);

} // namespace shiftlab
