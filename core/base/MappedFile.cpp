#include "core/base/MappedFile.h"

#include "core/base/FileErrors.h"
#include "core/base/Hash.h"
#include "core/base/OutputFile.h"

namespace shiftlab {
namespace {

Mapping mappingOf(const Path &path)
{
    requireReadableFile(path);
    try {
        return Mapping(path);
    } catch (const std::system_error &error) {
        throwFileError(path, "read", error.code().value());
    }
}

} // namespace

MappedFile::MappedFile(const Path &path) : m_mapping(mappingOf(path)) {}

void MappedFile::requireIntact() const
{
    if (!m_mapping.isIntact())
        throwChangedWhileRead(m_mapping.path());
}

std::uint64_t hashOfFile(const Path &path)
{
    return MappedFile(path).read([](std::string_view bytes) { return hashOf(bytes); });
}

} // namespace shiftlab
