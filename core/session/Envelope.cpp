#include "core/session/Envelope.h"

#include "core/base/Error.h"
#include "core/base/Hash.h"
#include "core/base/Memory.h"
#include "core/base/Version.h"

#include <xxhash.h>

#include <array>
#include <bit>
#include <cstring>

namespace shiftlab {
namespace {

struct EnvelopeHeader
{
    std::array<char, 8> magic{'S', 'H', 'I', 'F', 'T', 'L', 'A', 'B'};
    std::uint64_t version = sessionFormatVersion;
    std::uint64_t length = 0;
    std::uint64_t checksum = 0; ///< Seeded with the version, which it therefore covers.
};
static_assert(sizeof(EnvelopeHeader) == envelopeHeaderSize
              && std::endian::native == std::endian::little);

/// Measures and hashes the payload on its way to the file.
class PayloadWriter final : public std::streambuf
{
public:
    PayloadWriter(OutputFile &file, std::stop_token stop) : m_file(file), m_stop(std::move(stop))
    {
        XXH3_64bits_reset_withSeed(m_hash.get(), sessionFormatVersion);
    }

    EnvelopeHeader header() const
    {
        return {.length = m_length, .checksum = XXH3_64bits_digest(m_hash.get())};
    }

private:
    std::streamsize xsputn(const char *data, std::streamsize count) override
    {
        // A piece stays in the cache between its two uses. A sync cannot be cancelled, so none may
        // have much to do.
        constexpr std::streamsize piece = 1 << 18;
        constexpr std::uint64_t syncEvery = 32 << 20;
        for (std::streamsize at = 0; at < count; at += piece) {
            throwIfCancelled(m_stop);
            const std::string_view bytes(data + at, std::min(piece, count - at));
            XXH3_64bits_update(m_hash.get(), bytes.data(), bytes.size());
            m_file.write(bytes);
            if (m_length % syncEvery + bytes.size() >= syncEvery)
                m_file.sync();
            m_length += bytes.size();
        }
        return count;
    }

    OutputFile &m_file;
    std::stop_token m_stop;
    std::unique_ptr<XXH3_state_t, decltype(&XXH3_freeState)> m_hash{XXH3_createState(),
                                                                    XXH3_freeState};
    std::uint64_t m_length = 0;
};

std::string bytesOfHeader(const EnvelopeHeader &header)
{
    return std::string(bytesOf(std::span(&header, 1)));
}

} // namespace

std::string writeEnvelope(OutputFile &file,
                          const std::function<void(std::streambuf &)> &writePayload,
                          const std::stop_token &stop)
{
    file.write(bytesOfHeader({}));
    PayloadWriter writer(file, stop);
    writePayload(writer);
    std::string header = bytesOfHeader(writer.header());
    file.rewind();
    file.write(header);
    file.sync();
    return header;
}

bool startsAsSession(std::string_view file)
{
    return file.starts_with(std::string_view(EnvelopeHeader().magic));
}

Payload verifiedPayload(std::string_view file)
{
    EnvelopeHeader header;
    if (!startsAsSession(file))
        throw InputError("it is not a Shiftlab session");
    if (file.size() < sizeof(EnvelopeHeader))
        throw InputError("the session is cut short");
    std::memcpy(&header, file.data(), sizeof(EnvelopeHeader));
    if (header.version > sessionFormatVersion) {
        throw InputError(
            "the session has format {}, from a newer Shiftlab; version {} reads up to format {}",
            header.version, version(), sessionFormatVersion);
    }
    const std::string_view payload = file.substr(sizeof(EnvelopeHeader));
    if (payload.size() != header.length) {
        throw InputError("the session is {}: it holds {} bytes, not {}",
                         payload.size() < header.length ? "cut short" : "damaged", payload.size(),
                         header.length);
    }
    requireMemory(double(payload.size()), "the session");
    if (hashOf(payload, header.version) != header.checksum)
        throw InputError("the session is damaged: its checksum is wrong");
    return {payload, header.version};
}

} // namespace shiftlab
