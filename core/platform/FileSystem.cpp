#include "core/platform/FileSystem.h"

#include <cerrno>

#include <fcntl.h>
#include <unistd.h>

namespace shiftlab {

bool mayRead(const std::filesystem::path &path)
{
    return access(path.c_str(), R_OK) == 0;
}

bool mayWrite(const std::filesystem::path &path)
{
    return access(path.c_str(), W_OK) == 0;
}

bool syncToDisk(std::FILE *stream)
{
    // Pipes and terminals have nothing to sync, and say EINVAL.
    return std::fflush(stream) == 0 && (fsync(fileno(stream)) == 0 || errno == EINVAL);
}

void syncToDisk(const std::filesystem::path &fileOrFolder)
{
    const int descriptor = open(fileOrFolder.c_str(), O_RDONLY | O_CLOEXEC);
    if (descriptor >= 0) {
        fsync(descriptor);
        close(descriptor);
    }
}

} // namespace shiftlab
