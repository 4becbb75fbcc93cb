#include "core/session/SessionFile.h"

#include "core/base/DraftFile.h"
#include "core/base/MappedFile.h"
#include "core/platform/FileLock.h"
#include "core/session/Archive.h"
#include "core/session/Envelope.h"
#include "core/session/Links.h"
#include "core/session/Pack.h"

namespace shiftlab {
namespace {

Path folderOf(const Path &file)
{
    return absolute(file).lexically_normal().parent_path();
}

std::string stampOf(const Path &file)
{
    try {
        return readFile(file, envelopeHeaderSize);
    } catch (const std::runtime_error &) {
        return {};
    }
}

StoredSession decodeFile(std::string_view bytes)
{
    const Payload payload = verifiedPayload(bytes);
    try {
        return decodeSession(payload.bytes, payload.format);
    } catch (const std::bad_alloc &) {
        throw;
    } catch (const std::exception &error) {
        throw InputError("the session is damaged: {}", messageOf(error));
    }
}

} // namespace

SessionFile::SessionFile(Path path) : m_path(std::move(path)), m_stamp(stampOf(m_path)) {}

bool SessionFile::hasChanged() const
{
    return stampOf(m_path) != m_stamp;
}

Session SessionFile::load()
{
    return MappedFile(m_path).read([this](std::string_view bytes) {
        try {
            auto [session, savedIn] = decodeFile(bytes);
            unpackSideFiles(session);
            followSession(session, savedIn, folderOf(m_path));
            m_stamp = bytes.substr(0, envelopeHeaderSize);
            return std::move(session);
        } catch (const std::exception &error) {
            throw InputError("{}: {}", m_path.string(), messageOf(error));
        }
    });
}

void SessionFile::save(const Session &session, const std::stop_token &stop)
{
    const auto requireUnchanged = [this] {
        if (const std::string stamp = stampOf(m_path); !stamp.empty() && stamp != m_stamp)
            throw SessionConflict("{}: another window or program has changed it", m_path.string());
    };
    requireWritableFile(m_path);
    requireUnchanged();
    DraftFile draft(m_path);
    OutputFile output(draft.path(), m_path);
    const StoredSession stored{session, folderOf(m_path)};
    std::string stamp = writeEnvelope(
        output, [&](std::streambuf &payload) { encodeSession(stored, payload); }, stop);

    const FileLock lock(draft.path().parent_path(), FileLock::Wait);
    requireUnchanged();
    draft.commit();
    m_stamp = std::move(stamp);
    draft.removeStrays(); // Whoever still writes one is in conflict by now.
}

void saveSession(const Session &session, const Path &path)
{
    SessionFile(path).save(session);
}

Session loadSession(const Path &path)
{
    return SessionFile(path).load();
}

} // namespace shiftlab
