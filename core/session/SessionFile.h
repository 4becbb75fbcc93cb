#pragma once

#include "core/session/Session.h"

#include <stop_token>

namespace shiftlab {

inline constexpr std::string_view sessionExtension = ".shiftlab";

/// Another window or program has saved over the file.
class SessionConflict : public InputError
{
public:
    using InputError::InputError;
};

/// A session's file, and what this program last saw in it.
class SessionFile
{
public:
    SessionFile() = default;

    /// Takes the file as it is now, which may be missing.
    explicit SessionFile(Path path);

    const Path &path() const { return m_path; }

    /// The header, whose checksum stands for the content; empty for a missing file.
    const std::string &stamp() const { return m_stamp; }

    /// Whether it is gone, or holds something else now.
    bool hasChanged() const;

    /// Reads no dataset. Files that moved along with the session are followed. Every failure is an
    /// InputError that starts with the path.
    Session load();

    /// Atomic. Throws a SessionConflict rather than replace what this program has not seen.
    void save(const Session &session, const std::stop_token &stop = {});

private:
    Path m_path;
    std::string m_stamp;
};

/// Replaces whatever the file holds.
void saveSession(const Session &session, const Path &path);
Session loadSession(const Path &path);

} // namespace shiftlab
