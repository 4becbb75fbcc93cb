#include "core/base/MappedFile.h"

#include "core/base/Error.h"

#include <fcntl.h>
#include <sys/mman.h>
#include <unistd.h>

namespace shiftlab {

MappedFile::MappedFile(const Path &path)
{
    requireReadableFile(path);
    m_size = file_size(path);
    if (m_size == 0)
        return;
    const int descriptor = open(path.c_str(), O_RDONLY | O_CLOEXEC);
    void *address = mmap(nullptr, m_size, PROT_READ, MAP_PRIVATE, descriptor, 0);
    const int code = errno;
    close(descriptor);
    if (address == MAP_FAILED) {
        throw InputError("{}: cannot read: {}", path.string(),
                         std::generic_category().message(code));
    }
    m_data = static_cast<char *>(address);
}

MappedFile::~MappedFile()
{
    if (m_data)
        munmap(m_data, m_size);
}

void MappedFile::release(std::string_view part) const
{
    const auto offset = std::uintptr_t(part.data()) - std::uintptr_t(m_data);
    if (offset >= m_size)
        return;
    const std::size_t intoPage = offset % std::size_t(sysconf(_SC_PAGESIZE));
    madvise(m_data + offset - intoPage, part.size() + intoPage, MADV_DONTNEED);
}

} // namespace shiftlab
