#include "core/session/Envelope.h"

#include "core/base/Error.h"
#include "core/base/Hash.h"

#include <array>
#include <bit>
#include <cstring>

namespace shiftlab {
namespace {

struct Header
{
    std::array<char, 8> magic{'S', 'H', 'I', 'F', 'T', 'L', 'A', 'B'};
    std::uint64_t version = sessionFormatVersion;
    std::uint64_t length = 0;
    std::uint64_t checksum = 0; ///< Seeded with the version, which it therefore covers.
};
static_assert(sizeof(Header) == envelopeHeaderSize && std::endian::native == std::endian::little);

Header readHeader(const Path &path)
{
    const std::string bytes = readFile(path, sizeof(Header));
    Header header;
    if (!bytes.starts_with(std::string_view(header.magic)))
        throw InputError("{}: it is not a Shiftlab session", path.string());
    if (bytes.size() < sizeof(Header))
        throw InputError("{}: the session is cut short", path.string());
    std::memcpy(&header, bytes.data(), sizeof(Header));
    return header;
}

} // namespace

void writeEnvelope(const Path &path, std::string_view payload)
{
    const Header header{.length = payload.size(),
                        .checksum = hashOf(payload, sessionFormatVersion)};
    writeFileAtomically(path, {bytesOf(std::span(&header, 1)), payload});
}

std::string readEnvelope(const Path &path)
{
    const Header header = readHeader(path);
    if (header.version > sessionFormatVersion) {
        throw InputError(
            "{}: the session has format {}, from a newer Shiftlab; version {} reads up "
            "to format {}",
            path.string(), header.version, SHIFTLAB_VERSION, sessionFormatVersion);
    }
    const std::uint64_t length = std::filesystem::file_size(path) - sizeof(Header);
    if (length != header.length) {
        throw InputError("{}: the session is {}: it holds {} bytes, not {}", path.string(),
                         length < header.length ? "cut short" : "damaged", length, header.length);
    }
    std::string bytes = readFile(path);
    if (hashOf(std::string_view(bytes).substr(sizeof(Header)), header.version) != header.checksum)
        throw InputError("{}: the session is damaged: its checksum is wrong", path.string());
    return bytes;
}

} // namespace shiftlab
