#include "core/platform/FileLock.h"

#include <fcntl.h>
#include <sys/file.h>
#include <unistd.h>

namespace shiftlab {

// NFS locks only what is open for writing.
FileLock::FileLock(const std::filesystem::path &path, Mode mode)
    : m_descriptor(open(path.c_str(), (is_directory(path) ? O_RDONLY : O_RDWR) | O_CLOEXEC)),
      m_held(m_descriptor >= 0 && flock(m_descriptor, LOCK_EX | (mode == Try ? LOCK_NB : 0)) == 0)
{
}

FileLock::~FileLock()
{
    if (m_descriptor >= 0)
        close(m_descriptor);
}

} // namespace shiftlab
